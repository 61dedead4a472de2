"""One board as a PNG."""

from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin

from sheetlife.feedback import notices
from sheetlife.life import Colony, PlaneColony, Universe
from sheetlife.messages import message
from sheetlife.patterns import golly
from sheetlife.patterns.pictures.tiling import PALETTE, Tiling

_SIDE = 1400


def tiling_for(universe: Universe, side: int) -> Tiling:
    """The tiling of a picture about `side` pixels long, with a notice if it has no lines."""
    tiling = Tiling.within(side, universe.shape, universe.grid)
    if tiling.size == 1:
        notices.info(message("patterns.pixel_a_cell"))
    return tiling


def as_image(pixels: NDArray[np.uint8]) -> Image.Image:
    """An image of pixels that are places in the palette."""
    image = Image.fromarray(pixels)
    image.putpalette(PALETTE)
    return image


def comment_on(universe: Universe, colony: Colony | PlaneColony) -> str:
    """The comment by which a picture of the colony in this universe can be read back."""
    note = golly.note(universe)
    return note if isinstance(colony, Colony) else f"{note} {golly.ON_THE_PLANE}"


def write_png(file: BinaryIO, colony: Colony | PlaneColony) -> None:
    shown = colony if isinstance(colony, Colony) else colony.on_board(colony.box.grown(1))
    notes = PngImagePlugin.PngInfo()
    notes.add_text("comment", comment_on(shown.universe, colony))
    pixels = tiling_for(shown.universe, _SIDE).paint(shown.board)
    as_image(pixels).save(file, "PNG", pnginfo=notes)
