"""A picture as a pattern: dark is alive. One that sheetlife drew is read cell by cell."""

import io
import re
import warnings
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sheetlife.errors import InputError, LimitError
from sheetlife.feedback import notices
from sheetlife.life import Board, Colony
from sheetlife.life.universe import MAX_CELLS
from sheetlife.messages import message
from sheetlife.patterns import geometry, golly
from sheetlife.patterns.pattern import Pattern
from sheetlife.patterns.pictures.tiling import Tiling

if TYPE_CHECKING:
    from PIL import Image

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "JPEG": rb"\xff\xd8\xff",
    "BMP": rb"BM.{4}\0{4}",
    "TIFF": rb"II\*\0|MM\0\*",
    "WEBP": rb"RIFF.{4}WEBP",
    "PPM": rb"P[1-6]\s++(?:#[^\n]*+\s++)*+\d++\s++\d",
}
_UNREAD = {"PDF": rb"%PDF-", "HEIC": rb".{4}ftyp(?:he[iv].|m[is]f1)", "AVIF": rb".{4}ftypavi[fs]"}
"""What scanners and phones make, and Pillow does not read."""

_LEAST_CONTRAST = 16
"""Of 255. Less is the noise of blank paper; a pencil in a pale photograph has about 40."""


def recognises(data: bytes) -> bool:
    """By the first bytes of each format, also of those that `read` can only name."""
    return _format(data) is not None


def read(data: bytes) -> Pattern:
    """A pixel a cell, or the colony that sheetlife drew. Of an animation, the first frame."""
    from PIL import Image

    if (kind := _format(data)) in _UNREAD:
        raise InputError(message("formats.unread_picture", kind=kind))
    try:
        with warnings.catch_warnings(action="ignore"):  # of size, for which we have our own limit
            image = Image.open(io.BytesIO(data), formats=list(_SIGNATURES))
            geometry.require_room(image.height, image.width)
            comment = image.info.get("comment", "")
            dark = _dark(_brightness(image))
    except Image.DecompressionBombError as error:
        raise LimitError(message("formats.large_picture", limit=MAX_CELLS)) from error
    except (InputError, MemoryError):
        raise
    except Exception as error:  # Pillow's decoders fail in a dozen ways
        raise InputError(message("formats.damaged_picture")) from error

    note = comment.decode("latin-1") if isinstance(comment, bytes) else comment
    universe = golly.parse_note(note)
    if universe and (tiling := Tiling.of_picture(dark.shape, universe.shape, universe.grid)):
        colony = Colony(universe, dark[tiling.centres()])
        return Pattern.homeless(colony) if golly.ON_THE_PLANE in note else Pattern.of(colony)
    return Pattern(dark, scalable=True)


def shrunk(cells: Board, rows: int, cols: int) -> Board:
    """A picture in proportion, no larger than this."""
    from PIL import Image

    scale = min(rows / cells.shape[0], cols / cells.shape[1])
    if scale >= 1:
        return cells
    height, width = (max(1, round(side * scale)) for side in cells.shape)
    notices.info(message("formats.scaled_down", rows=height, cols=width))
    ink = np.asarray(
        Image.fromarray(cells).convert("L").resize((width, height), Image.Resampling.BOX)
    )
    # Half of the darkest cell, not of black, so that a thin pen line does not vanish.
    return np.asarray(ink > ink.max() // 2)


def _format(data: bytes) -> str | None:
    signatures = (_SIGNATURES | _UNREAD).items()
    return next((kind for kind, first in signatures if re.match(first, data, re.DOTALL)), None)


def _brightness(image: "Image.Image") -> NDArray[np.uint8]:
    """From 0 to 255, the way up that a camera meant, as seen on white paper."""
    from PIL import Image, ImageOps

    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        return np.asarray(np.asarray(image) >> 8, np.uint8)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("L"))


def _dark(brightness: NDArray[np.uint8]) -> Board:
    """Darker than halfway between the ink and the paper, which need not be black and white."""
    ink, paper = int(brightness.min()), int(brightness.max())
    return brightness < ((ink + paper) // 2 if paper - ink >= _LEAST_CONTRAST else 128)
