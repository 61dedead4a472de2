"""The hidden formulas behind the task sheet's ticks. Each sums up a part of the book in a word.

They use only what Excel 2007 has. That cannot tell a formula from a typed number, so they judge
values. A right board is known by a checksum, which gives away neither it nor its formula.
Sheets and names are reached by INDIRECT, since the pupil has yet to make them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sheetlife.build.plan import Plan
from sheetlife.classroom.assignment import Assignment, rule_cells
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import Value, fixed, fixed_range
from sheetlife.layout import BOUND_CELLS, RULE_NAME, SETTINGS, rule_table
from sheetlife.lifebook.cells import addresses

FIRST_COLUMN = 6
COLUMNS = _SHEET, _FILLED, _BORDER, _BOARD, _NAME, _OTHER = range(FIRST_COLUMN, FIRST_COLUMN + 6)
"""The first four have a row for each generation."""

_PRIME = 10007
_ROW_UNIT = 100_000
"""More than a sheet's columns, so that one number can hold an address."""


class HiddenCell(NamedTuple):
    """A hidden cell, and what it holds in the book as it is handed out."""

    cell: Cell
    formula: str
    value: Value


@dataclass(frozen=True)
class Probes:
    """Those of one exercise book."""

    assignment: Assignment
    plan: Plan

    def __iter__(self) -> Iterator[HiddenCell]:
        yield from (self.stray, self.start, self.rule, *self.names.values())
        for number in range(self.plan.generations + 1):
            # In pieces, so that replacing 00i throughout the book does not change it.
            yield HiddenCell(Cell(number + 1, _SHEET), f'"0"&{number}&"i"', f"0{number}i")
            yield from [self._filled(number)] if self.borders else ()
        yield from (*self.borders, *self.boards.values(), *filter(None, [self.counts]))

    @cached_property
    def stray(self) -> HiddenCell:
        """The address of a cell of the start that is neither alive nor dead, or ""."""
        cells = self._on(0, self._board_area())
        code = f"SUMPRODUCT(MAX({_strange(cells)}*(ROW({cells})*{_ROW_UNIT}+COLUMN({cells}))))"
        address = f"ADDRESS(INT({code}/{_ROW_UNIT}),MOD({code},{_ROW_UNIT}),4)"
        return HiddenCell(Cell(1, _OTHER), f'IFERROR(IF({code}=0,"",{address}),"")', "")

    @cached_property
    def start(self) -> HiddenCell:
        """`absent`, `wrong` or `right`."""
        is_right = self._matches(self._sheet(0), "=1", self.plan.boards[0], margin=0)
        tests = {"absent": self._is_absent(self._sheet(0)), "wrong": f"NOT({is_right})"}
        return HiddenCell(Cell(1, _BOARD), _first_of(tests), "right")

    @cached_property
    def rule(self) -> HiddenCell:
        """`wrong` or `right`."""
        numbers = rule_cells(self.plan.universe.rule).items()
        same = ",".join(f"N({_setting(cell)})={number}" for cell, number in numbers)
        return HiddenCell(Cell(2, _OTHER), _first_of({"wrong": f"NOT(AND({same}))"}), "right")

    @cached_property
    def names(self) -> dict[str, HiddenCell]:
        """For each name that is left to the pupil: `absent`, `wrong` or `right`."""
        if "names" not in self.assignment.tasks:
            return {}
        areas = {name: Area(*cell, *cell) for name, cell in BOUND_CELLS.items()}
        if self.plan.formula == "table":
            areas = {RULE_NAME: rule_table(self.plan.universe.grid)}
        value = "right" if self.assignment.is_solution else "absent"
        return {
            name: HiddenCell(Cell(row, _NAME), _name_formula(name, area), value)
            for row, (name, area) in enumerate(areas.items(), start=1)
        }

    @cached_property
    def borders(self) -> list[HiddenCell]:
        """For each generation: `absent`, `empty`, `corners`, `gaps`, `wrong` or `right`."""
        if not self.plan.universe.wraps or self.assignment.tasks == ("names",):
            return []
        return [self._border(number) for number in range(self.plan.generations + 1)]

    @cached_property
    def boards(self) -> dict[int, HiddenCell]:
        """For each generation to be made: `absent`, `gaps`, `errors`, `wrong` or `right`."""
        last = self.plan.generations if "formulas" in self.assignment.tasks else 0
        return {number: self._board(number) for number in range(1, last + 1)}

    @cached_property
    def counts(self) -> HiddenCell | None:
        """The same for the gentle track's first sheet of counts."""
        if self.assignment.track != "gentle" or not self.boards:
            return None
        sheet, counts = '"0"&0&"n"', self.plan.universe.count_neighbours(self.plan.boards[0])
        tests = self._unfinished(sheet) | {"wrong": f"NOT({self._follows(sheet, '', counts, 1)})"}
        value = "right" if self.assignment.is_solution else "gaps"
        return HiddenCell(Cell(3, _OTHER), _first_of(tests), value)

    def _board(self, number: int) -> HiddenCell:
        sheet, cells = self._sheet(number), self._on(number, self._board_area())
        follows = self._follows(sheet, "=1", self.plan.boards[number], number)
        wrong = f"OR(SUMPRODUCT({_strange(cells)})>0,NOT({follows}))"
        value = "right" if self._exists(number) else "absent"
        formula = _first_of(self._unfinished(sheet) | {"wrong": wrong})
        return HiddenCell(Cell(number + 1, _BOARD), formula, value)

    def _unfinished(self, sheet: str) -> dict[str, str]:
        cells, (rows, cols) = _indirect(sheet, self._board_area()), self.plan.universe.shape
        return {
            "absent": self._is_absent(sheet),
            "gaps": f"COUNTA({cells})<{rows * cols}",
            "errors": f"SUMPRODUCT(1*ISERROR({cells}))>0",
        }

    def _follows(self, sheet: str, test: str, wanted: NDArray[Any], steps: int) -> str:
        """While a border is unfinished, only the cells that it cannot have spoilt are judged."""
        whole = self._matches(sheet, test, wanted, margin=0)
        if not self.borders or not wanted[steps:-steps, steps:-steps].any():
            return whole
        are_right = ",".join(f'{probe.cell}="right"' for probe in self.borders[:steps])
        return f"IF(AND({are_right}),{whole},{self._matches(sheet, test, wanted, margin=steps)})"

    def _matches(self, sheet: str, test: str, wanted: NDArray[Any], margin: int) -> str:
        rows, cols = addresses(self.plan.layout)
        weights = ((rows * 389 + cols * 17) % _PRIME) ** 2 % _PRIME + 1
        inner = slice(margin, -margin or None)
        checksum = int(np.sum((weights * wanted)[inner, inner]))
        cells = _indirect(sheet, self._board_area(margin))
        weight = f"(MOD(MOD(ROW({cells})*389+COLUMN({cells})*17,{_PRIME})^2,{_PRIME})+1)"
        return f"SUMPRODUCT(({cells}{test})*{weight})={checksum}"

    def _filled(self, number: int) -> HiddenCell:
        """How many cells of a border are not empty. COUNTA gives 1 for a sheet that is absent."""
        counted = ",".join(self._on(number, side) for side, _ in self._sides)
        formula = f"IF({self._is_absent(self._sheet(number))},0,COUNTA({counted}))"
        is_full = self._exists(number) and not self._is_left("border")
        return HiddenCell(Cell(number + 1, _FILLED), formula, self._border_size * is_full)

    def _border(self, number: int) -> HiddenCell:
        filled, (rows, cols) = Cell(number + 1, _FILLED), self.plan.universe.shape
        places = (self.plan.layout.address(row, col) for row in (-1, rows) for col in (-1, cols))
        corners = ",".join(self._on(number, Area(*cell, *cell)) for cell in places)
        unlike = "+".join(
            f"SUMPRODUCT(1*({_alive(self._on(number, side))}<>{_alive(self._on(number, edge))}))"
            for side, edge in self._sides
        )
        tests = {
            "absent": self._is_absent(self._sheet(number)),
            "empty": f"{filled}=0",
            "corners": f"AND({filled}={self._border_size - 4},COUNTA({corners})=0)",
            "gaps": f"{filled}<{self._border_size}",
            "wrong": f"{unlike}>0",
        }
        value = "empty" if self._is_left("border") else "right"
        cell = Cell(number + 1, _BORDER)
        return HiddenCell(cell, _first_of(tests), value if self._exists(number) else "absent")

    @cached_property
    def _sides(self) -> list[tuple[Area, Area]]:
        """Each side of the border, with the cells that it copies. Corners go with the rows."""
        frame, span = self.plan.layout.framed_area, self.plan.layout.span
        rows, across = self.plan.universe.rows, self.plan.universe.cols * span
        left = Area(frame.top + 1, frame.left, frame.bottom - 1, frame.left + span - 1)
        right = _moved(left, 0, across + span)
        top, bottom = frame._replace(bottom=frame.top), frame._replace(top=frame.bottom)
        ways = {left: (0, across), right: (0, -across), top: (rows, 0), bottom: (-rows, 0)}
        return [(side, _moved(side, *way)) for side, way in ways.items()]

    @property
    def _border_size(self) -> int:
        return 2 * (sum(self.plan.universe.shape) + 2)

    def _board_area(self, margin: int = 0) -> Area:
        """Of bricks, it holds the first half of each, and no first half of the border's."""
        layout, (rows, cols) = self.plan.layout, self.plan.universe.shape
        top, bottom = layout.address(margin, 0).row, layout.address(rows - 1 - margin, 0).row
        right = layout.address(0, cols - 1 - margin).col + layout.span - 1
        return Area(top, layout.address(0, margin).col, bottom, right)

    def _is_left(self, task: str) -> bool:
        return task in self.assignment.tasks and not self.assignment.is_solution

    def _exists(self, number: int) -> bool:
        return number == 0 or not self._is_left("formulas")

    def _sheet(self, number: int) -> str:
        return str(Cell(number + 1, _SHEET))

    def _on(self, number: int, area: Area) -> str:
        return _indirect(self._sheet(number), area)

    def _is_absent(self, sheet: str) -> str:
        return f"NOT(ISREF({_indirect(sheet, Area(1, 1, 1, 1))}))"


def _indirect(sheet: str, area: Area) -> str:
    """ADDRESS spells the sheet as the program at hand wants it."""
    rest = "" if area.first == area.last else f'&":{area.last}"'
    return f"INDIRECT(ADDRESS({area.top},{area.left},4,TRUE,{sheet}){rest})"


def _first_of(tests: dict[str, str]) -> str:
    """The word of the first test that holds, or else `right`."""
    formula = '"right"'
    for word, test in reversed(tests.items()):
        formula = f'IF({test},"{word}",{formula})'
    return f'IFERROR({formula},"wrong")'


def _name_formula(name: str, area: Area) -> str:
    named, wanted = f'INDIRECT("{name}")', spell(fixed_range(area, SETTINGS), area.first)
    measures = "SUMPRODUCT(ROW({}))", "SUMPRODUCT(COLUMN({}))", "ROWS({})", "SUM({})", "COUNTA({})"
    same = ",".join(f"{it.format(named)}={it.format(wanted)}" for it in measures)
    return _first_of({"absent": f"NOT(ISREF({named}))", "wrong": f"NOT(AND({same}))"})


def _setting(cell: Cell) -> str:
    return spell(fixed(cell, SETTINGS), cell)


def _alive(cells: str) -> str:
    """Unlike a bare comparison, it takes an error for a dead cell."""
    return f"ISNUMBER(1/({cells}=1))"


def _strange(cells: str) -> str:
    return f'({cells}<>1)*({cells}<>0)*({cells}<>FALSE)*(TRIM({cells})<>"")'


def _moved(area: Area, down: int, right: int) -> Area:
    return Area(area.top + down, area.left + right, area.bottom + down, area.right + right)
