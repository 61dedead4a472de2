"""All that can be computed of a place, with what cannot, and what the other dialect would give."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time
from typing import NamedTuple, TypeAlias

import numpy as np

from sheetlife.errors import InputError
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.evaluation import Calculation, Failure, UncomputableError
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import Values, shown
from sheetlife.messages import message
from sheetlife.recomputation.places import SheetArea

_CLOCKS = {"NOW", "TODAY"}


class Gap(NamedTuple):
    """A cell with no value: its row and column among the rows, from 0, and the root of that."""

    row: int
    col: int
    failure: Failure


@dataclass(frozen=True)
class Survey:
    """The values of a place, in which a cell that cannot be computed is None."""

    file: str
    place: SheetArea | str
    """A text for a name that stands for no cells."""
    dialect: str
    rows: Sequence[Sequence[Value | date | time]]
    gaps: list[Gap]
    notices: list[str]
    """That the other dialect differs here, or how to repeat the clock and the random numbers."""

    def require_whole(self) -> None:
        """Raise `UncomputableError` for the first gap, if there is one."""
        if self.gaps:
            raise UncomputableError(self.file, *self.gaps[0].failure)

    def as_json(self) -> dict[str, object]:
        """What `recompute --json` prints."""
        place = self.place
        sheet, area = place if isinstance(place, SheetArea) else (None, Area(1, 1, 0, 0))
        gaps = [
            {
                "cell": str(Cell(area.top + row, area.left + col)),
                "cause": failure.place,
                "kind": failure.obstacle.kind,
                "reason": str(failure.obstacle),
            }
            for row, col, failure in self.gaps
        ]
        return {
            "file": self.file,
            "sheet": sheet,
            "range": None if 0 in area.shape else str(area),
            "dialect": self.dialect,
            "rows": [list(map(in_json, row)) for row in self.rows],
            "uncomputable": gaps,
        }


def in_json(value: Value | date | time) -> object:
    """A whole number has no point, and an error or a date is an object, lest it pass for text."""
    if isinstance(value, date | time):
        return {"time" if isinstance(value, time) else "date": str(value)}
    if isinstance(value, ErrorValue):
        return {"error": value.value}
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
    return int(value) if is_whole and isinstance(value, float) else value


Locate: TypeAlias = Callable[[Calculation], SheetArea | Values]
"""Finds some cells, or the values of a name. Where they are may depend on the dialect."""


def survey(
    calculation: Calculation, locate: Locate, name: str, other: Callable[[], Calculation | None]
) -> Survey:
    """Survey a place. `other` gives the other dialect's calculation, or None if it is the same."""
    source, dialect, found = calculation.book.source, calculation.dialect.name, locate(calculation)
    if isinstance(found, Values):
        return Survey(source, name, dialect, found.tolist(), [], [*_how_to_repeat(calculation)])
    sheet, area = found
    if 0 in area.shape:
        return Survey(source, found, dialect, [], [], [])
    values, failed = calculation.attempt(sheet, *area.grid)
    gaps = [
        Gap(row, col, failure)
        for row, col in np.argwhere(failed).tolist()
        if (failure := calculation.failure(sheet, Cell(area.top + row, area.left + col)))
    ]
    notices: list[str] = []
    with suppress(InputError):  # what stops only the other dialect is no concern of this one
        if (twin := other()) and isinstance(theirs := locate(twin), SheetArea):
            larger = max(found, theirs, key=lambda place: math.prod(place.area.shape))
            notices += _dialects_differ(calculation, twin, larger)
    notices += _how_to_repeat(calculation)
    return Survey(source, found, dialect, values.tolist(), gaps, notices)


def _how_to_repeat(calculation: Calculation) -> Iterator[str]:
    met, surroundings = calculation.formulas.volatile_met, calculation.formulas.surroundings
    if met & _CLOCKS:
        yield message("recompute.clock", now=str(surroundings.now))
    if met - _CLOCKS:
        yield message("recompute.seed", seed=str(surroundings.seed))


def _dialects_differ(calculation: Calculation, twin: Calculation, place: SheetArea) -> list[str]:
    ours, failed = calculation.attempt(place.sheet, *place.area.grid)
    theirs, unknown = twin.attempt(place.sheet, *place.area.grid)
    unlike = ((ours.kind != theirs.kind) | (ours.number != theirs.number)) & ~failed & ~unknown
    places = [
        (row, col)
        for row, col in np.argwhere(unlike).tolist()
        if shown(ours.item(row, col)) != shown(theirs.item(row, col))
    ]
    if not places:
        return []
    row, col = places[0]
    notice = message(
        "recompute.other_dialect",
        ours=calculation.dialect.name.title(),
        program=twin.dialect.name.title(),
        dialect=twin.dialect.name,
        count=len(places),
        cell=str(Cell(place.area.top + row, place.area.left + col)),
        value=shown(theirs.item(row, col))[:40] or '""',
    )
    return [notice]
