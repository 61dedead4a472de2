"""The starts of the exercise workbooks."""

from collections.abc import Iterator

from sheetlife.classroom.exercises.atlas import GENERATIONS, Atlas, Dice, shape_of, shuffled
from sheetlife.classroom.exercises.puzzle import places
from sheetlife.life import Colony, Universe


def workbook_starts(atlas: Atlas, dice: Dice, universe: Universe) -> Iterator[Colony]:
    """A figure in the corner, where the border matters, and another in the middle if it fits.

    The figures in the corner all differ in shape.
    """
    grid, side = universe.grid, atlas.universe.rows
    dies_out = atlas.populations[GENERATIONS] == 0
    middles = shuffled(dice, atlas.populations[0] == 7, dies_out)
    corner = (-2, -3) if universe.wraps else (0, -1)
    top = (universe.rows - side) // 2
    middle = top - top % grid.period, (universe.cols - side) // 2
    seen = set()
    for figure in shuffled(dice, atlas.populations[0] == 8, dies_out):
        shape = shape_of(atlas.generations[0][figure], grid)
        if shape in seen:
            continue
        seen.add(shape)
        figures = {corner: figure}
        if min(universe.shape) >= 2 * side:
            figures[middle] = next(middles)
        board = universe.empty()
        for (down, right), number in figures.items():
            for row, col in places(atlas.generations[0][number]):
                board[(row + down) % universe.rows, (col + right) % universe.cols] = True
        yield Colony(universe, board)
