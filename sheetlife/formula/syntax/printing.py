"""Spells a formula tree, as a file format stores it or as a program shows it."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from sheetlife.formula.addresses import Cell, column_letters
from sheetlife.formula.syntax.table_syntax import spell_table
from sheetlife.formula.syntax.tree import (
    PRECEDENCE,
    REFERENCE_OPERATORS,
    Apply,
    Array,
    ArrayFormula,
    Binary,
    Call,
    Constant,
    ErrorValue,
    Intersect,
    Name,
    Node,
    Range,
    Ref,
    SheetSpan,
    TableRef,
    Unary,
    Unreadable,
    Value,
    Varying,
    with_leaves,
)


class RelativeRow(NamedTuple):
    """A row's number, so far from the formula's own."""

    offset: int


class RelativeColumn(NamedTuple):
    """A column's letters, so far from the formula's own."""

    offset: int


Piece: TypeAlias = str | RelativeRow | RelativeColumn
"""Part of a formula's text. Only the relative pieces differ between the cells of a fill."""

_UNARY_PRECEDENCE = max(PRECEDENCE.values()) + 1
_ATOM_PRECEDENCE = _UNARY_PRECEDENCE + len(REFERENCE_OPERATORS) + 1
_PLAIN_SHEET_NAME = re.compile(r"(?![A-Za-z]{1,3}\d+$|[RrCc](\d|$)|[Rr][Cc])[^\W\d]\w*")


@dataclass(frozen=True)
class Spelling:
    """How a format or a program spells formulas."""

    separator: str
    sheet_prefix: Callable[[str], str]
    own_sheet_prefix: str = ""
    brackets: tuple[str, str] = ("", "")
    logical_suffix: str = ""
    decimal_point: str = "."
    functions: Mapping[str, str] = field(default_factory=dict)
    """Translations of the English function names."""
    array_row_separator: str = ";"
    operators: Mapping[str, str] = field(default_factory=lambda: {"~": ","})
    """Those that are not spelled as in the tree."""


def quoted(sheet: str) -> str:
    """A sheet's name, in apostrophes if it could be taken for anything else."""
    return sheet if _PLAIN_SHEET_NAME.fullmatch(sheet) else "'" + sheet.replace("'", "''") + "'"


EXCEL = Spelling(",", lambda sheet: f"{quoted(sheet)}!")
"""What .xlsx stores and English Excel shows."""

OPENFORMULA = Spelling(
    separator=";",
    sheet_prefix=lambda sheet: f"${quoted(sheet)}.",
    own_sheet_prefix=".",
    brackets=("[", "]"),
    logical_suffix="()",
    array_row_separator="|",
    operators={" ": "!"},
)
"""What .ods stores."""


def spell(formula: Node, here: Cell, spelling: Spelling = EXCEL) -> str:
    """The formula's text in the cell `here`, without the leading `=`."""

    def own(leaf: Node) -> Node:
        return Constant(leaf.literals.get(here)) if isinstance(leaf, Varying) else leaf

    formula = with_leaves(formula, own)
    return "".join(_placed(piece, here) for piece in pieces(formula, spelling))


def pieces(node: Node, spelling: Spelling, context: int = 0) -> Iterator[Piece]:
    """The text of a node, in brackets if it binds less tightly than its `context` needs."""
    if _precedence(node) < context:
        yield "("
        yield from pieces(node, spelling)
        yield ")"
        return
    match node:
        case Constant(value):
            yield literal(value, spelling)
        case Name(name, _, True):
            yield f"[{name}]"
        case Varying(literals):
            yield literal(next(iter(literals.values())), spelling)
        case Intersect(operand, implied):
            yield "" if implied else "@"
            yield from pieces(operand, spelling, context if implied else _UNARY_PRECEDENCE)
        case TableRef():
            yield spell_table(node, spelling.separator)
        case SheetSpan(first, last, cells):
            plain = quoted(first) == first and quoted(last) == last
            yield f"{first}:{last}!" if plain else spelling.sheet_prefix(f"{first}:{last}")
            yield from pieces(cells, spelling)
        case Name(name, sheet):
            yield name if sheet is None else spelling.sheet_prefix(sheet) + name
        case Array(rows):
            lines = (spelling.separator.join(literal(v, spelling) for v in row) for row in rows)
            yield "{" + spelling.array_row_separator.join(lines) + "}"
        case ArrayFormula(formula):
            yield from ("{", *pieces(formula, spelling), "}")
        case Unreadable(text):
            yield text
        case Ref():
            yield from _reference(spelling, node)
        case Range(first, last):
            yield from _reference(spelling, first, last)
        case Call(callee, arguments) | Apply(callee, arguments):
            if isinstance(callee, str):
                yield spelling.functions.get(callee, callee) + "("
            else:
                yield from (*pieces(callee, spelling, _ATOM_PRECEDENCE), "(")
            for position, argument in enumerate(arguments):
                yield spelling.separator if position else ""
                yield from pieces(argument, spelling)
            yield ")"
        case Unary("%", operand):
            yield from pieces(operand, spelling, _UNARY_PRECEDENCE)
            yield "%"
        case Unary(sign, operand):
            yield sign
            yield from pieces(operand, spelling, _UNARY_PRECEDENCE)
        case Binary():
            yield from _chain(node, spelling)


def number_text(number: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(number)).removesuffix(".0").upper()


def _precedence(node: Node) -> int:
    match node:
        case Binary(operator) if operator in REFERENCE_OPERATORS:
            return _ATOM_PRECEDENCE - 1 - REFERENCE_OPERATORS.index(operator)
        case Binary(operator):
            return PRECEDENCE[operator]
        case Unary() | Intersect(_, False):
            return _UNARY_PRECEDENCE
    return _ATOM_PRECEDENCE


def _chain(last: Binary, spelling: Spelling) -> Iterator[Piece]:
    """Operators of one precedence, in a loop: a sum may have thousands of terms."""
    precedence, links = _precedence(last), [last]
    while isinstance(left := links[-1].left, Binary) and _precedence(left) == precedence:
        links.append(left)
    is_list = spelling.operators.get(last.operator) == ","  # or it would read as arguments
    yield "(" * is_list
    yield from pieces(left, spelling, precedence)
    for link in reversed(links):
        yield spelling.operators.get(link.operator, link.operator)
        yield from pieces(link.right, spelling, precedence + 1)
    yield ")" * is_list


def _reference(spelling: Spelling, *corners: Ref) -> Iterator[Piece]:
    opening, closing = spelling.brackets
    for position, ref in enumerate(corners):
        yield ":" if position else opening
        names_sheet = ref.sheet is not None and not position
        yield spelling.sheet_prefix(ref.sheet or "") if names_sheet else spelling.own_sheet_prefix
        yield f"${column_letters(ref.col)}" if ref.col_fixed else RelativeColumn(ref.col)
        yield f"${ref.row}" if ref.row_fixed else RelativeRow(ref.row)
    yield closing


def literal(value: Value, spelling: Spelling = EXCEL) -> str:
    """A value as a formula would spell it."""
    match value:
        case None:
            return ""
        case bool():
            word = str(value).upper()
            return spelling.functions.get(word, word) + spelling.logical_suffix
        case str():
            return '"' + value.replace('"', '""') + '"'
        case ErrorValue():
            return value.value
        case _:
            return number_text(value).replace(".", spelling.decimal_point)


def _placed(piece: Piece, here: Cell) -> str:
    match piece:
        case RelativeRow(offset):
            return str(here.row + offset)
        case RelativeColumn(offset):
            return column_letters(here.col + offset)
        case _:
            return piece
