"""What a spreadsheet function is: its entry in the table, and what it may ask while it runs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Protocol

from sheetlife.formula.book import Book
from sheetlife.formula.dialects import Dialect
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import Closure, Operand, Reference, Union
from sheetlife.formula.surroundings import Surroundings
from sheetlife.formula.syntax.tree import Node
from sheetlife.formula.values import Floats, Ints, Mask, Values


class Takes(Enum):
    """How a function takes an argument, and so what its Python function receives."""

    VALUE = auto()
    """`Values`. A plain formula cuts a range to the cell in line; an array goes in whole."""
    RANGE = auto()
    """An `Operand`: a reference as it is, unread. `SUM(A1:A3*2)` is cut in a plain formula."""
    ARRAY = auto()
    """An `Operand`, computed on whole ranges even in a plain formula, as in SUMPRODUCT."""
    PLACE = auto()
    """An `Operand` whose cells are never read, as in ROW and OFFSET."""
    CORNER = auto()
    """An `Operand`: a VALUE to Calc, and to Excel a range of which the first cell counts."""
    BRANCH = auto()
    """A tree, computed only for the cells that choose it."""
    FORMULA = auto()
    """A tree that gives names or uses them, computed on whole ranges: LET and LAMBDA."""
    LAMBDA = auto()
    """A `Closure`, or an `Operand` if something else was given. It is computed on whole ranges."""


@dataclass(frozen=True)
class Signature:
    """How each argument is taken: the first ones, then a group that repeats, then the last."""

    first: tuple[Takes, ...]
    repeated: tuple[Takes, ...] = ()
    odd_last: Takes | None = None
    """A last argument that begins a group and does not finish it, as the default of SWITCH."""

    def at(self, position: int, count: int) -> Takes:
        """How the argument at a position, from 0, is taken in a call that has `count`."""
        if position < len(self.first):
            return self.first[position]
        nth = (position - len(self.first)) % len(self.repeated)
        if self.odd_last and nth == 0 and position == count - 1:
            return self.odd_last
        return self.repeated[nth]


class Precision(Enum):
    """How closely two programs' results of a function agree."""

    FULL = auto()
    """In all but the last digits."""
    CANCELLING = auto()
    """To the last digits of its arguments: a result near 0 is mostly rounding noise."""
    BY_TRIAL = auto()
    """To some seven digits, where each program stops its search."""


@dataclass(frozen=True, kw_only=True)
class Function:
    """An entry in the table of functions. Proofs rest on its fields, so none has a default."""

    compute: Callable[..., Operand | Closure]
    """Called with a `Context` and the arguments, as `takes` says."""
    arity: range
    takes: Signature
    volatile: bool
    """Whether it gives a new value each time, from the clock or by chance."""
    positional: bool
    """Whether the result may depend on where the cell or a reference is, as with ROW."""
    makes_references: bool
    """Whether it may lead to cells that the formula does not name, as OFFSET does."""
    passes_references: bool
    """Whether it may give an argument, or a part of one, unread, as IF and INDEX do."""
    elementwise: bool
    """Whether each element of the result comes from the arguments' elements in the same place."""
    gives_array: bool
    """Whether it may give an array though each of its `Takes.VALUE` arguments is one value."""
    moves: range
    """If it only moves elements about, whatever they are: the arguments that hold them."""
    precision: Precision
    shortcut: Callable[..., Values | None] | None
    """Tried first on a large batch, with an `Evaluator` and the arguments' trees."""


def of_ranges(
    compute: Callable[..., Operand | Closure], arity: range, takes: Signature
) -> Function:
    """The entry of a function that makes values from what its ranges hold, wherever they are."""
    return Function(
        compute=compute,
        arity=arity,
        takes=takes,
        volatile=False,
        positional=False,
        makes_references=False,
        passes_references=False,
        elementwise=False,
        gives_array=False,
        moves=range(0),
        precision=Precision.FULL,
        shortcut=None,
    )


def of_values(compute: Callable[..., Values], least: int, most: int | None = None) -> Function:
    """The entry of a function of single values, which goes through arrays element by element."""
    entry = of_ranges(compute, range(least, (most or least) + 1), Signature((), (Takes.VALUE,)))
    return replace(entry, elementwise=True)


def cancelling(entry: Function) -> Function:
    """The same entry, for a function whose result may be far less than its arguments."""
    return replace(entry, precision=Precision.CANCELLING)


class Context(Protocol):
    """A batch of cells that are computed at once, as a function sees it.

    A *member* of the batch is one cell, or one call of a LAMBDA. `Values` have the shape (height,
    width, members), where the last is 1 if all agree. Where members need results of different
    shapes, `operands.common` splits the batch.
    """

    @property
    def rows(self) -> Ints:
        """Each member's row."""

    @property
    def cols(self) -> Ints:
        """Each member's column."""

    @property
    def book(self) -> Book:
        """The workbook. Its cells are read through `table` and `contents` only."""

    def ask_dialect(self) -> Dialect:
        """Ask only on meeting a value for which it matters: that it was asked is noted."""

    def in_excel(self) -> bool:
        """Whether to follow Excel. Ask as sparingly as for the dialect."""

    def in_calc(self) -> bool:
        """Whether to follow Calc. Ask as sparingly as for the dialect."""

    @property
    def surroundings(self) -> Surroundings:
        """The clock, the seed and the region."""

    def table(self, operand: Operand) -> Values:
        """All of an operand's values, in their true shape."""

    def contents(self, operand: Reference | Union) -> Iterator[Values]:
        """Each range's values from its top left, where empty cells at the ends may come or go."""

    def require_room(self, cells_each: int, *, is_shared: bool = False) -> None:
        """Call before making an array of so many cells a member, or one for all. It may split."""

    def refuse(self, where: Mask, obstacle: Obstacle) -> None:
        """Give up on the members in which the mask, (height, width, members), is set anywhere."""


class Evaluator(Context, Protocol):
    """What the few functions that compute trees, or make references, may ask besides."""

    @property
    def sheet(self) -> str:
        """The sheet that the cells are on."""

    @property
    def caller(self) -> Reference:
        """Each member's cell, or the whole area of an array formula of a fixed size."""

    @property
    def bound(self) -> Mapping[str, Operand | Closure]:
        """The names that LET and LAMBDA have given, in capitals."""

    def draw(self, count: int) -> Floats:
        """So many new random numbers for each member, from 0 up to 1: (count, members)."""

    def cells(self, sheet: str, rows: Ints, cols: Ints) -> Values:
        """The cells at rows and columns that broadcast to (height, width, members); 0 is empty."""

    def depend_on(self, area: Reference) -> None:
        """Note that the result depends on what is entered in some cells, without reading them."""

    def what_if(self, asked: Reference, inputs: Sequence[tuple[Reference, Reference]]) -> Values:
        """A cell's value, if the first cell of each pair held the value of the second."""

    def require_calls(self, count: int) -> None:
        """Call before calling a LAMBDA this many times, one after another. It may refuse."""

    def anything(self, node: Node) -> Operand | Closure:
        """A tree's result, whatever it is."""

    def value(self, node: Node) -> Values:
        """A tree's result, read."""

    def written(self, node: Node) -> Operand:
        """The result of a tree that is no part of the formula, such as a name in a text."""

    def chosen(self, choices: Ints, options: Sequence[Node | Values], failure: Values) -> Operand:
        """For each element, the option with its number, or the failure where that is -1."""

    def binding(self, names: Mapping[str, Operand | Closure]) -> "Evaluator":
        """The same cells, knowing these names too."""

    def apply(self, closure: Closure, arguments: Sequence[Operand | Closure]) -> Operand | Closure:
        """The result of calling a LAMBDA."""

    def apply_each(
        self, closure: Closure, arguments: Sequence[Operand], count: int
    ) -> Values | None:
        """Make `count` calls for each member: (count, members), or None if any gives an array.

        The arguments have a member for each call: all the members' first calls, then their second.
        """
