"""A game as an animated GIF, a frame a generation.

Pillow's `save_all` holds every frame in memory and merges equal ones, so the frames are
written here one at a time, each as the rectangle that changed.
"""

from itertools import islice
from typing import BinaryIO

from PIL import GifImagePlugin

from sheetlife.errors import LimitError
from sheetlife.fates.staging import box_to_film
from sheetlife.feedback import Progress
from sheetlife.life import Colony, Grid, PlaneColony
from sheetlife.messages import message
from sheetlife.patterns import geometry
from sheetlife.patterns.pictures.still import as_image, comment_on, tiling_for
from sheetlife.patterns.pictures.tiling import Tiling

MAX_GENERATIONS = 10_000
MILLISECONDS = 150
"""How long each generation stays on screen."""

_SIDE = 1000
_MAX_SIDE = 65_535
_KEEP_PREVIOUS = 1
_TRAILER = b";"


def require_animation(shape: tuple[int, int], grid: Grid, generations: int) -> None:
    """Refuse a GIF that would be too long or too large."""
    if generations > MAX_GENERATIONS:
        raise LimitError(
            message("patterns.long_gif", generations=generations, limit=MAX_GENERATIONS)
        )
    if (side := max(Tiling.within(_SIDE, shape, grid).pixels)) > _MAX_SIDE:
        raise LimitError(message("patterns.large_gif", side=side, limit=_MAX_SIDE))


def write_gif(
    file: BinaryIO, start: Colony | PlaneColony, generations: int, progress: Progress
) -> None:
    """Generations 0 to `generations`, in a loop."""
    if isinstance(start, Colony):
        colony, history = start, start.universe.history(start.board)
    else:
        box = box_to_film(start, generations)
        colony, history = start.on_board(box), (it.on_board(box).board for it in start.history())
    require_animation(colony.universe.shape, colony.universe.grid, generations)
    tiling = tiling_for(colony.universe, _SIDE)
    shown = tiling.paint(colony.board)
    info = {"loop": 0, "comment": comment_on(colony.universe, start), "optimize": False}
    header, _ = GifImagePlugin.getheader(as_image(shown), info=info)
    file.writelines(header)
    for generation, board in enumerate(islice(history, generations + 1)):
        pixels = tiling.paint(board)
        changed = (pixels != shown) | (generation == 0)
        changed[0, 0] |= not changed.any()  # a frame cannot be empty
        rows, cols = geometry.live_bounds(changed)
        frame = GifImagePlugin.getdata(
            as_image(pixels[rows, cols]),
            offset=(cols.start, rows.start),
            duration=MILLISECONDS,
            disposal=_KEEP_PREVIOUS,
        )
        file.writelines(frame)
        frame.clear()  # older Pillows keep this list in a class, which waits for the collector
        shown = pixels
        progress(generation, generations)
    file.write(_TRAILER)
