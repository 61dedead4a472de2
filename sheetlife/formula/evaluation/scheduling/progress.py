"""How far the cells of a workbook have been computed, and what each batch of them read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.values import Ints, Values

DONE, UNTOUCHED, BEGUN = range(3)
"""A cell's state. One that has begun is queued, or waits for another, or has failed."""


class SheetProgress:
    """The values and states of a sheet's cells, by their *place* in its flattened arrays."""

    def __init__(self, sheet: Sheet, number: int) -> None:
        self.sheet = sheet
        self.offset = number << 32
        """Added to a place, it gives a number that no cell of another sheet has."""
        self.fill_numbers = sheet.fill_numbers.reshape(-1)
        self.states = (self.fill_numbers != 0).view(np.uint8)
        self.unfinished = int(np.count_nonzero(self.states))
        stored = sheet.stored.reshape(-1)
        self.values = stored.rearranged(np.copy) if self.unfinished else stored
        self.turns: Ints | None = None
        """While iterating: each swept cell's turn in the sweep, and -1 for any other."""
        self.previous = stored
        """While iterating: the values before this sweep."""

    def finish(self, places: Ints, values: Values) -> None:
        """Give cells their values."""
        self.values[places] = values
        self.states[places] = DONE
        self.unfinished -= len(places)

    def addresses(self, places: Ints) -> tuple[Ints, Ints]:
        """The rows and the columns of places."""
        down, across = np.divmod(places, len(self.sheet.cols))
        return self.sheet.rows[down], self.sheet.cols[across]

    def cell(self, place: int) -> Cell:
        """The address of one place."""
        down, across = divmod(place, len(self.sheet.cols))
        return Cell(self.sheet.rows.item(down), self.sheet.cols.item(across))


@dataclass(frozen=True, eq=False)
class Computed:
    """Cells that were computed together."""

    sheet: Sheet
    fill: int
    places: Ints
    values: Values
    reads: Sequence[tuple[str, Area]]
    """Areas that hold all that they read."""
    is_stored: bool = False
    """Whether they reached a volatile function, and so kept their stored values."""

    def places_on(self, sheet: Sheet) -> Ints:
        """Where the cells are on a later form of their sheet."""
        if sheet.rows is self.sheet.rows and sheet.cols is self.sheet.cols:
            return self.places
        down, across = np.divmod(self.places, len(self.sheet.cols))
        return sheet.index(self.sheet.rows[down], self.sheet.cols[across])


def kept_and_outdated(
    records: Iterable[Computed], book: Book, changes: Mapping[str, Sequence[Area]]
) -> tuple[list[Computed], list[Computed]]:
    """The records that still hold once these areas have changed, and those that do not.

    Each record comes after those that it read, so one pass is enough.
    """
    stale = {name: np.zeros(book.sheet(name).fill_numbers.shape, bool) for name in changes}
    for name, areas in changes.items():
        for area in areas:
            stale[name][book.sheet(name).window(area)] = True
    changed = {name: mask.copy() for name, mask in stale.items()}

    def is_stale(sheet: str, area: Area) -> bool:
        return sheet in stale and bool(stale[sheet][book.sheet(sheet).window(area)].any())

    kept, outdated = [], []
    for record in records:
        name = record.sheet.name
        is_changed = (
            name in changed and changed[name].take(record.places_on(book.sheet(name))).any()
        )
        if is_changed or any(is_stale(*read) for read in record.reads):
            sheet = book.sheet(name)
            if name not in stale:
                stale[name] = np.zeros(sheet.fill_numbers.shape, bool)
            stale[name].put(record.places_on(sheet), True)
            outdated.append(record)
        else:
            kept.append(record)
    return kept, outdated
