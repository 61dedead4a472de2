"""Functions that look at a cell's formula: its text, and what it would give for other inputs."""

import re
from dataclasses import replace

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, Cell
from sheetlife.formula.functions.coercion import not_a_range
from sheetlife.formula.functions.entry import Context, Evaluator, Signature, Takes, of_ranges
from sheetlife.formula.functions.references import making_references, require_own
from sheetlife.formula.obstacles import Obstacle, UnknownRule
from sheetlife.formula.operands import Operand, Reference, common
from sheetlife.formula.syntax.lexing import TEXT
from sheetlife.formula.syntax.tree import ArrayFormula, ErrorValue, Value
from sheetlife.formula.values import Values
from sheetlife.messages import message

_PREFIXES = re.compile(r"_xl[a-z]{2}\.|COM\.MICROSOFT\.")
_IN_BRACKETS = re.compile(r"\[\.([$\w]+)(?:(:)\.([$\w]+))?\]")
_SHOWN_OTHERWISE = {
    "excel": re.compile(r"[\[\]{]|ANCHORARRAY|SINGLE"),
    "calc": re.compile(r"[\[\]!{#]|TRUE|FALSE|CEILING|FLOOR|FORMULA|LEGACY|SKEWP|\dE|[a-z]|\s"),
}
"""By dialect: what the program may show in another way than a file spells it."""


def _formula_text(context: Evaluator, area: Operand) -> Values:
    if not isinstance(area, Reference):
        return not_a_range(area)
    if not area.is_one_cell:
        raise UnknownRule
    require_own(context, area)
    context.depend_on(area)
    rows, cols = (line.tolist() for line in np.broadcast_arrays(area.top, area.left))
    texts = (_as_shown(context, area.sheet, cell) for cell in map(Cell, rows, cols))
    results = Values.listing(texts).reshape(1, 1, -1)
    context.refuse(results.holds(None), Obstacle("unsure", message("formula.no_spelling")))
    return results


def _as_shown(context: Context, name: str, cell: Cell) -> Value:
    """A cell's formula as the program shows it in English, or None if that is not known."""
    sheet, region = context.book.sheet(name), context.surroundings.region
    number, formula = sheet.fill_numbers.item(sheet.place(cell)), sheet.formula_at(cell)
    if formula is None:
        return ErrorValue.NA
    if number not in sheet.spellings or (region and region.language != "en"):
        return None
    parts = re.split(f"({TEXT})", sheet.spellings[number](*cell))
    parts[::2] = map(_as_typed, parts[::2])
    if _SHOWN_OTHERWISE[context.ask_dialect().name].search("".join(parts[::2])):
        return None
    is_fixed_array = isinstance(formula, ArrayFormula) and not formula.spills
    return ("{{={}}}" if is_fixed_array else "={}").format("".join(parts))


def _as_typed(part: str) -> str:
    """Part of a formula, outside its texts, without what only files write."""
    plain = _IN_BRACKETS.sub(r"\1\2\3", _PREFIXES.sub("", part))
    return plain.replace(";", ",")


def _multiple_operations(context: Evaluator, asked: Operand, *pairs: Operand) -> Values:
    """A cell of a what-if table. The reader of an .xlsx spells Excel's tables so too."""
    cells = [each for each in (asked, *pairs) if isinstance(each, Reference) and each.is_one_cell]
    if len(cells) <= len(pairs):
        raise UnknownRule
    for each in cells:
        require_own(context, each)
    for target in cells[1::2]:
        common(target.top * MAX_COLS + target.left)
    return context.what_if(cells[0], list(zip(cells[1::2], cells[2::2], strict=True)))


_PLACES = Signature((), (Takes.PLACE,))
_FORMULA_TEXT = replace(of_ranges(_formula_text, range(1, 2), _PLACES), positional=True)

FUNCTIONS = {
    "FORMULA": _FORMULA_TEXT,  # as an .ods spells it
    "FORMULATEXT": _FORMULA_TEXT,
    "MULTIPLE.OPERATIONS": making_references(
        _multiple_operations, range(3, 6, 2), Signature((), (Takes.RANGE,))
    ),
}
