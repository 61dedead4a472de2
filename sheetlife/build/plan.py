"""Everything about a workbook that is decided before its sheets are laid out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal, TypeAlias, cast, get_args

from sheetlife.build.look import Look
from sheetlife.errors import InputError
from sheetlife.layout import Layout
from sheetlife.life import Board, Colony, Rule, Universe
from sheetlife.messages import message

FormulaKind: TypeAlias = Literal["classic", "table", "array"]


@dataclass(frozen=True)
class Plan:
    """What every sheet of one book is laid out from."""

    start: Colony
    generations: int
    """The number of the last sheet; 0 in an endless book."""
    formula: FormulaKind
    look: Look
    first_generation: int = 0
    """How many generations had passed before the one on `00i`."""
    endless: bool = False
    hints: bool = True
    """False for a book whose user writes formulas: it has no hints, captions or protection, and
    keeps its headers."""
    notes: Sequence[str] = ()
    """A heading and paragraphs to put beside the start, in place of the hints."""
    instructions: Sequence[str] | None = None
    """Up to four lines for `settings`, in place of those on how to play."""

    @property
    def universe(self) -> Universe:
        return self.start.universe

    @property
    def has_table(self) -> bool:
        """Whether the formulas take the rule from its table, and not from the four names."""
        return self.formula == "table" or self.universe.rule.bounds is None

    @property
    def shows_headers(self) -> bool:
        """Whether a board's rows and columns are labelled, so that an address can be found."""
        return not self.hints or self.look.has_legible_headers(self.layout.span)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.universe)

    @cached_property
    def boards(self) -> list[Board]:
        """One for each generation sheet."""
        return list(islice(self.universe.history(self.start.board), self.generations + 1))


def choose_formula(rule: Rule, asked: str | None, usual: FormulaKind = "classic") -> FormulaKind:
    """The one asked for, or else the usual one if it can play the rule."""
    if asked not in (None, *get_args(FormulaKind)):
        raise InputError(message("build.unknown_formula", asked=asked))
    if asked == "classic" and rule.bounds is None:
        raise InputError(message("build.needs_table", rule=str(rule)))
    if asked == "array" and rule.grid.period > 1:
        raise InputError(message("build.no_array_of_bricks"))
    if asked:
        return cast(FormulaKind, asked)
    cannot = {"classic": rule.bounds is None, "array": rule.grid.period > 1}
    return "table" if cannot.get(usual) else usual
