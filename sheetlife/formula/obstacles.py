"""Why a formula may have no value that could be vouched for. It is never guessed instead."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from sheetlife.errors import InputError
from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.printing import quoted
from sheetlife.formula.values import Ints
from sheetlife.messages import Message, message


class Interruption(Exception):  # noqa: N818
    """Stops some cells of a batch. The others are then computed without them."""

    members: Ints | None = None
    """The labels of those cells. If whoever raises it gives none, all that were being computed."""


class Obstacle(Interruption):
    """What keeps a cell from being computed. An error value such as #REF! is no obstacle."""

    def __init__(self, kind: str, detail: str) -> None:
        super().__init__(kind, detail)
        self.kind, self.detail = kind, detail

    def __str__(self) -> str:
        return str(self.reason)

    @property
    def reason(self) -> Message:
        """The obstacle in words."""
        detail = self.detail
        return {
            "unreadable": message("formula.unreadable", detail=detail),
            "unknown-function": message("formula.unknown_function", detail=detail),
            "arguments": message("formula.arguments", detail=detail),
            "unknown-sheet": message("formula.unknown_sheet", detail=detail),
            "circular": message("formula.circular", detail=detail),
            "random": message("formula.random", detail=detail),
            "too-large": message("formula.too_large", detail=detail),
            "unsure": message("formula.unsure", detail=detail),
        }[self.kind]

    @classmethod
    def circular(cls, cycle: Sequence[tuple[str, Cell]]) -> Self:
        """The obstacle of a circle: each of these cells reads the next, and the last the first."""
        home = cycle[0][0]
        steps = [
            str(cell) if name == home else f"{quoted(name)}!{cell}" for name, cell in cycle[:6]
        ]
        return cls("circular", " → ".join([*steps, *["…"] * (len(cycle) > 6), steps[0]]))


class UnknownRule(Obstacle):
    """Raised by a function for arguments to which the program's answer is not known."""

    def __init__(self, kind: str = "unsure", detail: str = "") -> None:
        super().__init__(kind, detail)

    def blame(self, function: str) -> None:
        """Name the function, unless one inside it was named already."""
        self.detail = self.detail or message("functions.unknown_rule", function=function)
        self.args = self.kind, self.detail


class Failure(NamedTuple):
    """The cell that keeps another from being computed, and its obstacle."""

    sheet: str
    cell: Cell
    obstacle: Obstacle

    @property
    def place(self) -> str:
        """The cell, as a formula would name it."""
        return f"{quoted(self.sheet)}!{self.cell}"


class UncomputableError(InputError):
    """A cell whose value cannot be vouched for: an unknown function, a circular reference."""

    def __init__(self, source: str, sheet: str, cell: Cell, obstacle: Obstacle) -> None:
        place, reason = Failure(sheet, cell, obstacle).place, obstacle.reason
        super().__init__(message("formula.uncomputable", source=source, place=place, reason=reason))
        self.source, self.sheet, self.cell, self.obstacle = source, sheet, cell, obstacle

    def __reduce__(self) -> tuple[type[Self], tuple[str, str, Cell, Obstacle]]:
        return type(self), (self.source, self.sheet, self.cell, self.obstacle)
