"""A workbook that is read once and then asked for values, with or without changes."""

from dataclasses import replace
from datetime import date
from typing import BinaryIO, Self

import numpy as np

from sheetlife.errors import InputError
from sheetlife.files import PathLike
from sheetlife.formula.book import Book
from sheetlife.formula.dialects import CALC, DIALECTS, EXCEL
from sheetlife.formula.evaluation import Calculation, Change
from sheetlife.formula.syntax.tree import Node, Value
from sheetlife.formula.values import Values
from sheetlife.life.arguments import require_kind
from sheetlife.messages import message
from sheetlife.recomputation.changes import Changes, changes_in, retyped
from sheetlife.recomputation.circumstances import surroundings_of
from sheetlife.recomputation.comparison import Comparison, compare
from sheetlife.recomputation.dates import with_dates
from sheetlife.recomputation.places import SheetArea, can_move, find, find_cells, whole_sheet
from sheetlife.recomputation.survey import Survey, survey
from sheetlife.workbook.read import read_workbook


def open_workbook(
    file: PathLike | BinaryIO,
    *,
    dialect: str | None = None,
    now: date | None = None,
    seed: int | None = None,
    region: str | None = None,
) -> "OpenWorkbook":
    """Read an .xlsx, .xlsm or .ods workbook from a path or a binary stream, to compute it.

    `dialect` is "excel" or "calc". By default it is "excel" for a file that Excel saved. `now` is
    what the clock says, and `seed` decides the random numbers: by default the present moment and
    a new one. `region`, such as "ru-RU", says how texts and formats write numbers and dates.
    """
    if dialect is not None and dialect not in DIALECTS:
        raise InputError(message("recompute.no_dialect", name=dialect))
    surroundings = surroundings_of(now, seed, region)
    book = read_workbook(file)
    is_excels = book.saved_by_excel or book.saved_by_google
    rules = DIALECTS[dialect] if dialect else EXCEL if is_excels else CALC
    if rules is CALC and (dialect or book.saved_by_calc) and not _is_known_in_calc(book):
        surroundings = replace(surroundings, is_calc_alone=True)
    return OpenWorkbook(book, Calculation(book, rules, surroundings=surroundings))


def _is_known_in_calc(book: Book) -> bool:
    """Whether it is an endless book of ours, whose circles give the same in Calc's order."""
    if book.iteration is None:
        return False
    from sheetlife.lifebook import LifeBook, endless

    return endless.is_endless(LifeBook(Calculation(book)))


def recompute(
    path: PathLike | BinaryIO,
    sheet: str,
    changes: Changes | None = None,
    *,
    dialect: str | None = None,
    recalculate: int = 1,
    now: date | None = None,
    seed: int | None = None,
    region: str | None = None,
) -> list[list[Value]]:
    """A sheet's rows from A1, computed afresh. The file is left as it is.

    `changes` is as for `OpenWorkbook.with_changes`, and `recalculate` as for `recalculated`.
    """
    book = open_workbook(path, dialect=dialect, now=now, seed=seed, region=region)
    book = book.with_changes(changes or {}, sheet=sheet)
    calculation = book.recalculated(recalculate)._calculation
    return _rows(calculation, whole_sheet(calculation, sheet))


class OpenWorkbook:
    """The values of a workbook's formulas. Each is computed when it is first needed, and kept.

    A *place* is a cell (`"settings!B4"`), a range, a name, part of a table, or `"Sheet1!A1#"`.
    A value that cannot be vouched for raises `UncomputableError`.
    """

    def __init__(
        self,
        file: Book,
        start: Calculation,
        changes: tuple[Change, ...] = (),
        presses: int | None = None,
    ) -> None:
        self._file, self._start, self._changes, self._presses = file, start, changes, presses
        self._current: Calculation | None = None

    def __repr__(self) -> str:
        return f"<OpenWorkbook {self._file.source}>"

    @property
    def sheet_names(self) -> list[str]:
        """In the order of their tabs."""
        return self._file.sheet_names

    @property
    def dialect(self) -> str:
        """Whose rules it is computed by: "excel" or "calc"."""
        return self._start.dialect.name

    @property
    def iterates(self) -> bool:
        """Whether it allows circular references, so that a press of F9 may change it."""
        return self._file.iteration is not None

    def value(self, place: str) -> Value:
        """The value of one cell, or of a name."""
        rows = self.range(place)
        if len(rows) != 1 or len(rows[0]) != 1:
            raise InputError(
                message("recompute.not_one_cell", source=self._file.source, place=place)
            )
        return rows[0][0]

    def range(self, place: str) -> list[list[Value]]:
        """The rows of a place. A whole column or row ends where its sheet does."""
        self._prepare(place=place)
        found = find(self._calculation, place)
        return found.tolist() if isinstance(found, Values) else _rows(self._calculation, found)

    def sheet(self, name: str) -> list[list[Value]]:
        """The rows of a sheet, from A1 to its last cell."""
        require_kind(name, str, "name")
        self._prepare(sheet=name)
        return _rows(self._calculation, whole_sheet(self._calculation, name))

    def sheet_of(self, place: str) -> str | None:
        """The sheet that a place is on, if it is cells."""
        found = find(self._calculation, place.strip().removesuffix("#"))
        return found.sheet if isinstance(found, SheetArea) else None

    def with_changes(self, changes: Changes, *, sheet: str | None = None) -> Self:
        """A new view, with something else in some places. This one is left as it is.

        A place gets a number, a date, a text, a logical, an error, None to clear it, or a formula
        that begins with `=`. A range gets that in every cell, or a list of rows of its own size.
        Each place is found after the changes before it. One that names no sheet is on `sheet`.
        """
        start, earlier = self._base()
        made = list(earlier)
        for place, content in changes.items():
            so_far = start.changed(made) if made and can_move(start.book, place, sheet) else start
            made += changes_in(so_far, place, content, sheet)
        return type(self)(self._file, start, tuple(made))

    def recalculated(self, times: int = 1) -> Self:
        """A new view, after so many presses of F9. Until this is asked, a view has had one."""
        if not isinstance(times, int | np.integer) or times < 0:
            raise InputError(message("recompute.bad_presses", times=times))
        return type(self)(self._file, *self._base(), int(times))

    def survey(
        self, *, sheet: str | None = None, place: str | None = None, dates: bool = False
    ) -> Survey:
        """All that can be computed of a sheet or a place, with what cannot and why.

        With `dates`, a number that is formatted so is a `date`, a `datetime` or a `time`.
        """

        def locate(calculation: Calculation) -> SheetArea | Values:
            if place is None:
                return whole_sheet(calculation, self.sheet_names[0] if sheet is None else sheet)
            return find(calculation, place, sheet)

        found = survey(self._calculation, locate, place or "", self._in_other_dialect)
        return with_dates(found, self._file) if dates else found

    def compare(self, *, sheet: str | None = None, place: str | None = None) -> Comparison:
        """The formula cells whose stored value is not the computed one: all, or those in a part."""
        calculation = self._calculation
        steady = replace(calculation.formulas.surroundings, now=None, seed=None)
        calculation = calculation.in_surroundings(steady)
        if place is not None:
            found = find_cells(calculation, place, sheet)
            return compare(self._file, calculation, [found.sheet], found.area)
        return compare(self._file, calculation, self.sheet_names if sheet is None else [sheet])

    @property
    def _calculation(self) -> Calculation:
        if self._current is None:
            changed = self._start.changed(self._changes) if self._changes else self._start
            is_as_asked = self._presses in (None, changed.presses) or not self.iterates
            self._current = changed if is_as_asked else changed.with_presses(self._presses or 0)
        return self._current

    def _in_other_dialect(self) -> Calculation | None:
        """The other dialect's calculation; None unless a typed formula or a value may differ."""
        has_formulas = any(isinstance(content, Node) for *_, content in self._changes)
        if not (has_formulas or self._calculation.met_difference):
            return None
        other = CALC if self._start.dialect is EXCEL else EXCEL
        start, changes = self._start.in_dialect(other), (retyped(c, other) for c in self._changes)
        return OpenWorkbook(self._file, start, tuple(changes), self._presses)._calculation

    def _base(self) -> tuple[Calculation, tuple[Change, ...]]:
        """What a further view starts from. Presses that were asked for are not taken back."""
        if self._presses is None or not self.iterates:
            return self._start, self._changes
        return self._calculation.pressed(), ()

    def _prepare(self, *, sheet: str | None = None, place: str | None = None) -> None:
        """Compute a part without the changes first: what they leave alone then serves all views."""
        if self._changes and self._current is None and not self.iterates:
            try:
                found = whole_sheet(self._start, sheet) if sheet else find(self._start, place or "")
            except InputError:
                return  # the changes may mend it
            if isinstance(found, SheetArea):
                self._start.attempt(found.sheet, *found.area.grid)


def _rows(calculation: Calculation, place: SheetArea) -> list[list[Value]]:
    return [] if 0 in place.area.shape else calculation.area(*place).tolist()
