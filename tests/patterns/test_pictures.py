import io
import struct
import tracemalloc
import zlib
from itertools import islice

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageSequence

from sheetlife.errors import InputError, LimitError
from sheetlife.life import HEXAGONAL, SQUARE
from sheetlife.patterns import place, save, save_strip
from sheetlife.patterns.lettering import typeset
from sheetlife.patterns.pictures.tiling import INK, Tiling
from tests.support.boards import picture

GLIDER = picture(".*. ..* ***")


def encoded(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def is_black(image):
    return np.asarray(image.convert("L")) == 0


@pytest.mark.parametrize(
    ("mode", "format"),
    [("1", "PNG"), ("RGB", "PNG"), ("P", "GIF"), ("RGB", "BMP"), ("1", "PPM"), ("L", "TIFF")],
)
def test_a_dark_pixel_is_a_live_cell(read, mode, format):
    assert read(encoded(Image.fromarray(~GLIDER).convert(mode), format)) == place("glider")


def test_transparent_is_paper_and_pencil_is_ink(read):
    clear = np.zeros((3, 3, 4), np.uint8)
    clear[GLIDER, 3] = 255
    pencil = np.where(GLIDER, 150, 230).astype(np.uint8)
    deep = pencil.astype(np.uint16) * 257
    for pixels in (clear, pencil, deep):
        assert read(encoded(Image.fromarray(pixels))) == place("glider")


def test_a_photograph_is_turned_as_the_camera_says_and_scaled_down(read):
    photograph = Image.fromarray(~np.rot90(GLIDER).repeat(200, 0).repeat(200, 1)).convert("L")
    exif = Image.Exif()
    exif[0x0112] = 6
    data = encoded(photograph, "JPEG", exif=exif)
    assert np.array_equal(read(data, rows=3, cols=3).board, GLIDER)
    assert read(data).universe.shape == (50, 100)
    assert read(data).population == pytest.approx(50 * 50 * 5 / 9, rel=0.05)
    assert read(data, fit=True).population == 5 * 200 * 200


def test_pixel_art_makes_the_universe_grow(read):
    assert read(encoded(Image.new("1", (120, 3)))).population == 360


def test_a_thin_line_survives_scaling(read):
    paper = Image.new("L", (1000, 500), "white")
    ImageDraw.Draw(paper).line((0, 255, 999, 255), "black", width=2)
    assert read(encoded(paper)).population == 100


@pytest.mark.parametrize("side", [10_001, 1_000_000])
def test_a_giant_picture_is_refused_by_its_header(read, side):
    data = bytearray(encoded(Image.new("1", (1, 1))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(LimitError, match="100,000,000"):
        read(bytes(data))


def test_a_picture_that_is_cut_off_is_refused(read):
    with pytest.raises(InputError, match="damaged or cut off"):
        read(encoded(Image.effect_noise((50, 50), 99))[:500])


@pytest.mark.parametrize(
    ("first", "kind"),
    [(b"%PDF-1.7\n", "PDF"), (b"\0\0\0\x18ftypheic", "HEIC"), (b"\0\0\0\x1cftypavif", "AVIF")],
)
def test_what_a_scanner_or_a_phone_makes_is_refused_by_its_name(read, first, kind):
    with pytest.raises(InputError, match=f"{kind} files cannot be read"):
        read(first + b"\xe2\xff")


@pytest.mark.parametrize(("ink", "population"), [(195, 6), (232, 0)])
def test_a_pale_pencil_is_alive_and_the_grain_of_paper_is_not(read, ink, population):
    paper = Image.new("L", (10, 10), 235)
    paper.paste(ink, (2, 2, 5, 4))
    assert read(encoded(paper)).population == population


def test_a_png_has_grid_lines_around_large_cells(tmp_path):
    save(tmp_path / "a.png", place("block", fit=True))
    grey = np.asarray(Image.open(tmp_path / "a.png").convert("L"))
    assert grey.shape == (81, 81)
    assert np.flatnonzero(grey[20]).tolist() == np.flatnonzero(grey[:, 20]).tolist() == [0, 40, 80]


def test_a_png_that_lost_its_comment_is_read_at_the_size_asked_for(tmp_path, read):
    soup = place(density=0.4, seed=1)
    save(tmp_path / "a.png", soup)
    assert read(encoded(Image.open(tmp_path / "a.png"), "BMP")) == soup


def test_a_vast_board_is_drawn_a_pixel_a_cell(tmp_path):
    colony = place("glider", rows=1000, cols=1002)
    save(tmp_path / "a.png", colony)
    assert Image.open(tmp_path / "a.png").size == (1002, 1000)
    assert place(tmp_path / "a.png") == colony


@pytest.mark.parametrize(
    ("grid", "height", "share"), [(SQUARE, 1, 1), (HEXAGONAL, 2 / 3**0.5, 3 / 4)]
)
def test_a_cell_is_a_square_or_a_regular_hexagon(grid, height, share):
    ink = Tiling((3, 3), grid, 200).paint(picture("... .*. ...")) == INK
    rows, cols = ink.any(axis=1).sum(), ink.any(axis=0).sum()
    assert rows / cols == pytest.approx(height, rel=0.02)
    assert ink.sum() / (rows * cols) == pytest.approx(share, rel=0.02)


@pytest.mark.parametrize("name", ["glider", "block", "diehard", "rocket"])
def test_a_gif_shows_every_generation_for_the_same_time_even_if_nothing_changes(tmp_path, name):
    colony = place(name, rows=8, cols=10)
    save(tmp_path / "a.gif", colony, generations=12)
    with Image.open(tmp_path / "a.gif") as gif:
        centres = Tiling.of_picture(gif.size[::-1], (8, 10), colony.universe.grid).centres()
        frames = [(f.info["duration"], is_black(f)[centres]) for f in ImageSequence.Iterator(gif)]
        assert gif.info["loop"] == 0
    durations, boards = zip(*frames, strict=True)
    assert set(durations) == {150}
    assert np.array_equal(boards, list(islice(colony.universe.history(colony.board), 13)))


def test_a_gif_does_not_keep_its_frames_in_memory(tmp_path):
    def peak(generations):
        tracemalloc.start()
        save(tmp_path / "a.gif", place("glider", rows=8, cols=8), generations=generations)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    short, frame = peak(5), 321 * 321
    assert peak(200) - short < 10 * frame


@pytest.mark.parametrize(
    ("lang", "word", "scale"), [("en", "Generation", 2), ("ru", "Поколение", 3)]
)
def test_a_strip_shows_each_generation_under_its_caption(tmp_path, lang, word, scale):
    save_strip(tmp_path / "a.png", place("blinker"), 1, lang=lang)
    black = is_black(Image.open(tmp_path / "a.png"))
    for generation, panel in enumerate(np.array_split(black[:, :-24], 2, axis=1)):
        caption = typeset(f"{word} {generation}").repeat(scale, 0).repeat(scale, 1)
        assert np.array_equal(panel[24 : 24 + 10 * scale, 24 : 24 + caption.shape[1]], caption)
        cells = panel[24 + 12 * scale + 20 :: 40, 24 + 20 :: 40][:5, :5]
        blinker = picture("..... ..... .***. ..... .....")
        assert np.array_equal(cells, blinker.T if generation else blinker)


def test_too_many_generations_are_refused_and_leave_no_file(tmp_path):
    with pytest.raises(LimitError, match="limit is 10,000"):
        save(tmp_path / "a.gif", place("glider"), generations=10_001)
    with pytest.raises(LimitError, match="limit is 99"):
        save_strip(tmp_path / "a.png", place("glider"), 100)
    with pytest.raises(InputError, match=r"end the name with \.png"):
        save_strip(tmp_path / "a.gif", place("glider"), 4)
    assert not list(tmp_path.iterdir())
