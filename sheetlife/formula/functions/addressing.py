"""INDIRECT and ADDRESS: between a reference and its text, in A1 and in R1C1 form."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sheetlife.formula.addresses import (
    MAX_COLS,
    MAX_ROWS,
    Cell,
    column_letters,
    column_number,
    unquoted,
)
from sheetlife.formula.functions.coercion import (
    aligned,
    as_numbers,
    as_text,
    as_truths,
    cut,
    elementwise,
    require_one_error,
)
from sheetlife.formula.functions.entry import Context, Evaluator, Signature, Takes, of_values
from sheetlife.formula.functions.references import making_references
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import OMITTED, Corners, Operand, Reference, Split, agreed, common
from sheetlife.formula.syntax.lexing import FormulaSyntaxError
from sheetlife.formula.syntax.parsing import parse
from sheetlife.formula.syntax.printing import quoted
from sheetlife.formula.syntax.tree import ErrorValue, Name, Range, Ref, TableRef, Value
from sheetlife.formula.values import ERROR, Ints, Values
from sheetlife.messages import message

_PLACE = re.compile(r"(?:('(?:[^']|'')+'|[^!'\s]+)!)?([^!]+?) *", re.DOTALL)
_CALC_PLACE = re.compile(r"\$?('(?:[^']|'')+'|[^!'.]+)\.([$\w:]+)")
_A1 = re.compile(r"(?:\$?([A-Z]{1,3}))?(?:\$?([0-9]{1,9}))?", re.IGNORECASE | re.ASCII)
_STEP = r"(\[[+-]?[0-9]{1,7}\]|[0-9]{0,7})"
_R1C1 = re.compile(rf"(?:R{_STEP})?(?:C{_STEP})?", re.IGNORECASE)
_LIMITS = MAX_ROWS, MAX_COLS


class _Address(NamedTuple):
    sheet: str | None
    lines: tuple[int, ...]
    """The row and the column of one corner, then of the other, then whether each is relative."""


def _indirect(context: Evaluator, text: Values, style: Values | None = None) -> Operand:
    """A style that is left out after its comma is FALSE."""
    styles = Values.of(1.0) if style is None else as_truths(context, style)
    if not styles.is_single:
        raise Obstacle("unsure", message("formula.array_of_references"))
    failure = Values.of(None).unless_failed(text, styles)
    if text.is_single and agreed(failure.kind == ERROR):
        return failure
    is_a1 = agreed(styles.number != 0)
    texts, which = text.distinct()
    addresses = [_located(context, each, is_a1) for each in texts]
    sheets = list(dict.fromkeys(address and address.sheet for address in addresses))
    numbers = np.array([sheets.index(address and address.sheet) for address in addresses])[which]
    lines = np.array([address.lines if address else (1,) * 8 for address in addresses])[which]
    ends = [_line(lines, nth, (context.rows, context.cols)[nth % 2]) for nth in range(4)]
    top, left, bottom, right = (
        pick(ends[axis], ends[axis + 2]) for pick in (np.minimum, np.maximum) for axis in (0, 1)
    )
    if not text.is_single:
        corners = Values.of(ErrorValue.REF).broadcast(numbers.shape)
        for number, name in enumerate(sheets):
            if name:
                found = context.cells(name, top * (numbers == number), left)
                corners = corners.where(numbers == number, found)
        corners = corners.unless_failed(failure)
        return Corners(corners.kind, corners.number)
    if sheet := sheets[common(numbers)]:
        return Reference(sheet, top.ravel(), left.ravel(), bottom.ravel(), right.ravel())
    if len(texts) > 1:
        raise Split(which.ravel())
    return _named(context, texts[0])


def _line(lines: Ints, nth: int, here: Ints) -> Ints:
    """A relative line counts round the end of the sheet."""
    number, is_relative = lines[..., nth], lines[..., nth + 4]
    if not is_relative.any():
        return number
    return np.where(is_relative, (here + number - 1) % _LIMITS[nth % 2] + 1, number)


def _located(context: Evaluator, text: Value, is_a1: bool) -> _Address | None:
    if not isinstance(text, str):
        return None
    address = _address(text, is_a1)
    in_calc = None if address or not is_a1 else _CALC_PLACE.fullmatch(text)
    if in_calc and (other := _address(f"{in_calc[1]}!{in_calc[2]}", True)):
        address = other if context.in_calc() else None  # as in INDIRECT("Sheet1.A1")
    if address is None:
        return None
    if address.sheet and address.sheet.startswith("["):
        raise Obstacle("unreadable", message("formula.other_file"))
    sheet = context.book.find(address.sheet) if address.sheet else context.sheet
    return _Address(sheet, address.lines) if sheet else None


@lru_cache(maxsize=1 << 15)
def _address(text: str, is_a1: bool) -> _Address | None:
    place = _PLACE.fullmatch(text)
    if place is None:
        return None
    halves = place[2].split(":")
    matches = [(_A1 if is_a1 else _R1C1).fullmatch(half) for half in halves]
    corners = [match.groups()[:: -1 if is_a1 else 1] for match in matches if match and match[0]]
    forms = {tuple(line is None for line in corner) for corner in corners}
    if len(halves) > 2 or len(corners) < len(halves) or len(forms) > 1:
        return None
    if is_a1 and len(corners) == 1 and None in corners[0]:
        return None
    lines, relative = [], []
    for end, corner in enumerate((corners[0], corners[-1])):
        for line, limit in zip(corner, _LIMITS, strict=True):
            relative.append(line is not None and line[:1] in ("", "["))
            if line is None:
                lines.append(limit if end else 1)
            else:
                lines.append(column_number(line) if line.isalpha() else int(line.strip("[]") or 0))
            if not (-limit if relative[-1] else 0) < lines[-1] <= limit:
                return None
    sheet = place[1] and (unquoted(place[1]) if place[1][0] == "'" else place[1])
    return _Address(sheet, (*lines, *relative))


def _named(context: Evaluator, text: Value) -> Operand:
    """A table, or a name that is defined as a plain reference."""
    try:
        node = parse(text, Cell(1, 1)) if isinstance(text, str) and text[:1] != "=" else None
    except FormulaSyntaxError:
        node = None
    table = node.table if isinstance(node, TableRef) else getattr(node, "name", "")
    meaning = context.book.meaning(node, context.sheet) if isinstance(node, Name) else None
    if node and (
        table.upper() in context.book.tables or isinstance(meaning, Ref | Range | TableRef)
    ):
        return context.written(node)
    if meaning is not None:
        raise Obstacle("unsure", message("formula.indirect_name", name=text))
    return Values.of(ErrorValue.REF)


def _spelled(
    context: Context,
    row: Values,
    col: Values,
    fixing: Values = OMITTED,
    style: Values = OMITTED,
    sheet: Values = OMITTED,
) -> Values:
    """ADDRESS."""

    def spell(row: float, col: float, fixing: float, is_a1: float, name: Value) -> Value:
        fixing = cut(fixing)
        lines, fixed = (cut(row), cut(col)), (fixing in (1, 2), fixing in (1, 3))
        pairs = list(zip(lines, fixed, strict=True))
        if not 1 <= fixing < 5 or not all(
            0 < line <= limit if is_fixed or is_a1 else abs(line) < limit
            for (line, is_fixed), limit in zip(pairs, _LIMITS, strict=True)
        ):
            return ErrorValue.VALUE
        title = as_text(context, name)
        prefix = "" if sheet is OMITTED else f"{quoted(title) if title else ''}!"
        if is_a1:
            return f"{prefix}{'$' * fixed[1]}{column_letters(lines[1])}{'$' * fixed[0]}{lines[0]}"
        steps = (line if is_fixed else f"[{line}]" if line else "" for line, is_fixed in pairs)
        return "{}R{}C{}".format(prefix, *steps)

    one = Values.of(1.0)
    numbers = (
        as_numbers(context, each) for each in (row, col, one if fixing is OMITTED else fixing)
    )
    styles = one if style is OMITTED else as_truths(context, style)
    arguments = aligned(*numbers, styles, sheet)
    require_one_error(context, *arguments)
    return elementwise(spell, *arguments)


FUNCTIONS = {
    "ADDRESS": of_values(_spelled, 2, 5),
    "INDIRECT": making_references(_indirect, range(1, 3), Signature((), (Takes.VALUE,))),
}
