"""Life on the plane the naive way, as a set of (row, sheared column)."""

from collections import Counter
from itertools import islice, product

SQUARE = [way for way in product((-1, 0, 1), repeat=2) if way != (0, 0)]
HEXAGONAL = [way for way in SQUARE if way not in ((-1, 1), (1, -1))]


def ways(rule):
    return HEXAGONAL if str(rule).endswith("H") else SQUARE


def cells_of(colony):
    """Of a `PlaneColony`."""
    return frozenset(map(tuple, colony.places.tolist()))


def step(cells, rule):
    around = ways(rule)
    counts = Counter((row + down, col + right) for row, col in cells for down, right in around)
    return frozenset(
        cell
        for cell in counts.keys() | cells
        if counts[cell] in (rule.survival if cell in cells else rule.birth)
    )


def history(cells, rule, count):
    """So many generations, the first of which is these cells."""

    def generations(cells):
        while True:
            yield cells
            cells = step(cells, rule)

    return list(islice(generations(frozenset(cells)), count))


def moved(cells, down, right):
    return frozenset((row + down, col + right) for row, col in cells)


def shape(cells):
    """The same wherever the cells are."""
    top, left = min(cells)
    return moved(cells, -top, -left)


def images(cells, rule):
    """The shape in every turn and mirror."""
    is_hexagonal, found = ways(rule) is HEXAGONAL, set()
    for _ in range(6):
        cells = {(col, col - row) if is_hexagonal else (col, -row) for row, col in cells}
        found |= {shape(cells), shape({(col, row) for row, col in cells})}
    return frozenset(found)
