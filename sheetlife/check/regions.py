"""Cells and ranges together with their sheets."""

from collections.abc import Iterable
from typing import TypeAlias

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.printing import quoted

Place: TypeAlias = tuple[str, Cell]
Region: TypeAlias = tuple[str, Area]


def lies_in(place: Place, region: Region) -> bool:
    return place[0] == region[0] and region[1].holds(place[1])


def overlap(one: Region, other: Region) -> bool:
    return one[0] == other[0] and one[1].overlaps(other[1])


def moved(area: Area, down: int, across: int) -> Area:
    return Area(area.top + down, area.left + across, area.bottom + down, area.right + across)


def around(areas: Iterable[Area]) -> Area:
    tops, lefts, bottoms, rights = zip(*areas, strict=True)
    return Area(min(tops), min(lefts), max(bottoms), max(rights))


def beside(area: Area, side: int) -> Area:
    """The line of cells just past one side, which is counted as an area's fields are."""
    bounds = list(area)
    bounds[side] = bounds[side ^ 2] = area[side] + (1 if side > 1 else -1)
    return Area(*bounds)


def shift_between(after: Area, before: Area) -> tuple[int, int]:
    return before.top - after.top, before.left - after.left


def spelled(sheet: str, cells: Area | Cell) -> str:
    return f"{quoted(sheet)}!{cells}"
