import tomllib

import openpyxl
import pytest

from sheetlife import InputError, Universe, build_workbook
from sheetlife.build.theme import load_theme
from sheetlife.templates import TEMPLATES
from tests.support.boards import soup

THEME = '[colours]\r\nalive = "c00"\r\n[wording]\r\ntitle = "=Урок 5"\r\nstable = \'"{since}"\'\r\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_users_theme_colours_and_words_the_book(tmp_path, encoding):
    (tmp_path / "mine.toml").write_bytes(THEME.encode(encoding))
    build_workbook(tmp_path / "book.xlsx", soup(Universe(2, 2)), theme=tmp_path / "mine.toml")
    book = openpyxl.load_workbook(tmp_path / "book.xlsx")
    assert book["00i"].conditional_formatting["B2:C3"][0].dxf.fill.bgColor.rgb == "FFCC0000"
    assert (book["settings"]["A1"].value, book["settings"]["A1"].data_type) == ("=Урок 5", "s")
    assert '""""&' in book["overview"]["C3"].value


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[colors]\nalive = "#000"', "unknown table 'colors'; the nearest is 'colours'"),
        ('[colours]\nalife = "#000"', "no key 'alife'; the nearest is 'alive'"),
        ('[colours]\nalive = "red"', "alive: 'red' is not a colour"),
        ("[colours]\nalive = 5", "alive: put the value in double quotes"),
        ("[colours]\nalive = #000000", "line 2"),
        ("colours = 1", "must be a table"),
        ('[wording]\ntitle = "{name}"', "nothing to fill {name}"),
        (f'[wording]\ntitle = "{"x" * 256}"', "limit of 255"),
    ],
)
def test_a_faulty_theme_is_refused_with_its_place(tmp_path, text, complaint):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=rf"mine\.toml: .*{complaint}"):
        load_theme(tmp_path / "mine.toml")


def test_a_phrase_loses_its_line_breaks_and_keeps_its_joiners(tmp_path):
    (tmp_path / "mine.toml").write_text(r'wording.title = "a\n\u0007b\u00ADc\u200Dd\uFFFF"')
    assert load_theme(tmp_path / "mine.toml").say("title") == "a b\xadc\u200dd"


def test_an_unknown_theme_lists_the_known_ones():
    with pytest.raises(InputError, match="chalkboard, default"):
        load_theme("neon")


def keys(table):
    """Each phrase's path through the tables."""
    for key, value in table.items():
        inner = keys(value) if isinstance(value, dict) else [()]
        yield from ((key, *rest) for rest in inner)


@pytest.mark.parametrize(
    "english", sorted((TEMPLATES / "wording" / "en").glob("*.toml")), ids=lambda p: p.name
)
def test_russian_has_every_english_phrase(english):
    russian = TEMPLATES / "wording" / "ru" / english.name
    en, ru = (tomllib.loads(file.read_text("utf-8")) for file in (english, russian))
    assert set(keys(en)) <= set(keys(ru))
