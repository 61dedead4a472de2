"""A workbook of the Life layout, opened."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, Self, cast

from sheetlife.errors import InputError
from sheetlife.feedback import notices
from sheetlife.files import PathLike
from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Area, Cell
from sheetlife.formula.book import Book
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.tree import ArrayFormula, Name, Value
from sheetlife.formula.values import Values
from sheetlife.layout import (
    OVERVIEW,
    RULE_NAME,
    SETTINGS,
    Layout,
    Record,
    rule_table,
    sheet_name,
)
from sheetlife.life import CONWAY, GRIDS, Board, Edges, Grid, Rule, Universe
from sheetlife.lifebook import settings
from sheetlife.lifebook.cells import addresses, board_of, is_dead
from sheetlife.lifebook.sheets import generation_sheets, settings_sheet
from sheetlife.lifebook.sizing import guess_shape
from sheetlife.messages import message
from sheetlife.workbook.read import read_workbook

_SHEETS_THAT_VOTE = 12


def open_book(path: PathLike) -> "LifeBook":
    """Raises `InputError` unless the file is a Life workbook whose rule can be told."""
    return LifeBook.read(path).validated()


@dataclass(frozen=True, eq=False)
class LifeBook:
    """Each question is answered when it is first asked, so a half-made book answers what it can."""

    calculation: Calculation
    assumed_rule: Rule | None = None
    """For a hand-made book: gives the grid, and the rule if `settings` does not."""
    assumed_edges: Edges | None = None

    @classmethod
    def read(cls, path: PathLike) -> Self:
        """Any workbook, which may yet turn out to hold no game."""
        return cls(Calculation(read_workbook(path)))

    def validated(self) -> Self:
        """Itself, once it is known to have a start and a universe."""
        if 0 not in self.sheets:
            raise InputError(message("lifebook.not_life", source=self.source, sheet=sheet_name(0)))
        if self.stated_rule is None:
            notices.info(message("lifebook.no_rule", source=self.source, rule=self.universe.rule))
        _ = self.universe
        return self

    @property
    def workbook(self) -> Book:
        return self.calculation.book

    @property
    def source(self) -> str:
        return self.workbook.source

    @cached_property
    def record(self) -> Record | None:
        """None if the book was made by hand."""
        return settings.read_record(self.workbook)

    @cached_property
    def sheets(self) -> dict[int, str]:
        """The names of the generation sheets, by their numbers, in the book's order."""
        return generation_sheets(self.workbook, self.settings_sheet)

    @property
    def generations(self) -> int:
        """The number of the last sheet."""
        return max(self.sheets, default=0)

    @property
    def has_our_layout(self) -> bool:
        """Whether it is meant to be `settings` and a sheet for each generation."""
        return bool(self.sheets) or self.record is not None

    @property
    def first_generation(self) -> int:
        """How many generations had passed before the start."""
        return self.record.generation if self.record else 0

    @property
    def lang(self) -> str:
        return self.record.language if self.record else settings.guess_language(self.workbook)

    @property
    def formula(self) -> Literal["classic", "table", "array"]:
        if self.record and 1 in self.sheets:
            first = self.workbook.sheet(self.sheets[1]).formula_at(self.layout.address(0, 0))
            if isinstance(first, ArrayFormula):
                return "array"
        is_named = self.workbook.meaning(Name(RULE_NAME), self.sheets.get(1))
        return "table" if is_named or self.table else "classic"

    @property
    def has_overview(self) -> bool:
        return self.record is not None and self.workbook.find(OVERVIEW) is not None

    @property
    def other_sheets(self) -> list[str]:
        """The user's own."""
        ours = {*self.sheets.values(), self.settings_sheet}
        ours |= {self.workbook.find(OVERVIEW)} if self.has_overview else set()
        return [name for name in self.workbook.sheet_names if name not in ours]

    @property
    def misnamed(self) -> dict[str, str]:
        """For each sheet that is there under another name than its own, that name."""
        names = {SETTINGS: self.settings_sheet}
        names |= {sheet_name(number): name for number, name in self.sheets.items()}
        return {own: name for own, name in names.items() if name and name.casefold() != own}

    @cached_property
    def settings_sheet(self) -> str | None:
        return settings_sheet(self.workbook)

    @property
    def start(self) -> Board:
        """Whatever marks its live cells."""
        return ~is_dead(self.values(0))

    @property
    def grid(self) -> Grid:
        return GRIDS[self.record.grid] if self.record else (self.assumed_rule or CONWAY).grid

    @cached_property
    def layout(self) -> Layout:
        """Where the cells are. Its universe has the right grid, but not the book's rule."""
        rule, edges = Rule(frozenset(), frozenset(), self.grid), self.assumed_edges or "torus"
        if self.record:
            shape, edges = (self.record.rows, self.record.cols), cast(Edges, self.record.edges)
        else:
            voters = sorted(self.sheets.items())[:_SHEETS_THAT_VOTE]
            start, *later = (self.workbook.sheet(name) for _, name in voters)
            shape = guess_shape(start, later, self.grid)
        try:
            layout = Layout(Universe(*shape, rule, edges))
        except InputError as error:
            raise type(error)(message("lifebook.about", source=self.source, cause=error)) from None
        if layout.framed_area.bottom > MAX_ROWS or layout.framed_area.right > MAX_COLS:
            raise InputError(
                message("lifebook.too_large", source=self.source, rows=shape[0], cols=shape[1])
            )
        return layout

    @cached_property
    def table(self) -> tuple[str, Area] | None:
        """Where the name RULE points, if that can be the table of a rule. A table that
        sheetlife built is also found without the name, which may be a pupil's to define."""
        place = settings.named_area(self.workbook, RULE_NAME, self.sheets.get(1))
        if place and place[1].shape == rule_table(self.grid).shape:
            return place
        if self.record and settings.shows_a_table(self.workbook, self.grid):
            return self.built_table_place
        return None

    @property
    def built_table_place(self) -> tuple[str, Area]:
        """Where sheetlife puts the rule's table."""
        return self.settings_sheet or SETTINGS, rule_table(self.grid)

    @cached_property
    def stated_rule(self) -> Rule | None:
        """The rule as it now stands on `settings`: in the table if there is one."""
        if self.table:
            return settings.rule_in_table(self.calculation, *self.table, self.grid)
        return settings.rule_in_bounds(self.calculation, self.grid)

    @cached_property
    def universe(self) -> Universe:
        """Under the rule that the book states, or else the assumed one, or else Conway's."""
        rule = self.stated_rule or self.assumed_rule or replace(CONWAY, grid=self.grid)
        return replace(self.layout.universe, rule=rule)

    def name_of(self, generation: int) -> str:
        """The name of a generation's sheet, or the one that it should have."""
        return self.sheets.get(generation, sheet_name(generation))

    def value(self, sheet: str, cell: Cell) -> Value:
        """Of any cell, recomputed."""
        return self.calculation.cell(sheet, cell)

    def values(self, generation: int) -> Values:
        """Of the universe on a generation's sheet, recomputed."""
        return self.calculation.cells(self.name_of(generation), *addresses(self.layout))

    def board(self, generation: int) -> Board:
        """As the book's own formulas make it, whatever values the file stores."""
        places = addresses(self.layout)
        return board_of(self.values(generation), self.source, self.name_of(generation), places)
