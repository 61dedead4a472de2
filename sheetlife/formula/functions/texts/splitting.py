"""TEXTBEFORE, TEXTAFTER and TEXTSPLIT, which cut a text at delimiters."""

import re
from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.formula.functions.arrays.entries import of_arrays
from sheetlife.formula.functions.coercion import as_text, first_error
from sheetlife.formula.functions.entry import Context, Function, Signature, Takes
from sheetlife.formula.functions.scalars import Cells, of_scalars
from sheetlife.formula.functions.settings import ErrorResult, checked, switch
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.operands import OMITTED, Operand, Split
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import EMPTY, Values


def _any_of(delimiters: list[str], ignores_case: bool) -> re.Pattern[str]:
    """Which of two delimiters wins, where one holds the other, is not documented."""
    distinct = {each.casefold() if ignores_case else each for each in delimiters}
    if any(one in other for one in distinct for other in distinct - {one}):
        raise UnknownRule
    return re.compile("|".join(map(re.escape, delimiters)), re.IGNORECASE * ignores_case)


def _beside(
    context: Context,
    text: str,
    delimiters: Cells,
    nth: int | None = None,
    ignores_case: int = 0,
    ends_count: int = 0,
    *,
    after: bool,
) -> Value:
    """The text on one side of a delimiter, or None if it is not there."""
    marks = [as_text(context, each) for each in delimiters]
    if nth == 0 or not {ignores_case, ends_count} <= {0, 1}:
        return ErrorValue.VALUE
    if nth is not None and max(abs(nth), min(map(len, marks))) > len(text):
        if ends_count or not text:
            raise UnknownRule
        return ErrorValue.VALUE
    nth = nth or 1
    end = len(text) if nth > 0 else 0
    if marks == [""]:
        spans = [(len(text) - end,) * 2] * abs(nth)
    else:
        step = 1 if nth > 0 else -1
        found = _any_of([mark[::step] for mark in marks], bool(ignores_case)).finditer(text[::step])
        spans = [
            m.span() if nth > 0 else (len(text) - m.end(), len(text) - m.start()) for m in found
        ]
        spans += [(end, end)] * ends_count
    if abs(nth) > len(spans):
        return None
    start, stop = spans[abs(nth) - 1]
    return text[stop:] if after else text[:start]


def _one_side(*, after: bool) -> Function:
    """The last argument is for a delimiter that is not there. An error in it does no other harm."""
    entry = of_scalars(partial(_beside, after=after))

    def call(context: Context, *arguments: Operand) -> Values:
        result = entry.compute(context, *arguments[:5])
        assert isinstance(result, Values)
        spare = arguments[5] if len(arguments) > 5 else OMITTED
        otherwise = Values.of(ErrorValue.NA) if spare is OMITTED else context.table(spare)
        return result.where(result.kind == EMPTY, otherwise.where(otherwise.kind == EMPTY, ""))

    takes = Signature(entry.takes.first, (Takes.VALUE,))
    return replace(entry, compute=call, arity=range(2, 7), takes=takes)


def _textsplit(
    context: Context,
    text: Values,
    across: Operand,
    down: Operand = OMITTED,
    skip: Values = OMITTED,
    case: Values = OMITTED,
    padding: Values = OMITTED,
) -> Values:
    tables = checked(text), context.table(across), context.table(down), padding[:1, :1]
    if any(table.shape[2] > 1 for table in tables):
        raise Split(np.arange(len(context.rows)))
    skips, ignores_case = switch(context, skip), switch(context, case)

    def split(whole: str, delimiters: Values) -> list[str]:
        if delimiters is OMITTED:
            return [whole]
        checked(first_error(delimiters))
        marks = [as_text(context, each) for each in delimiters.distinct()[0]]
        if "" in marks:
            raise ErrorResult(ErrorValue.VALUE)
        return [part for part in _any_of(marks, ignores_case).split(whole) if part or not skips]

    whole = as_text(context, text.item())
    if not whole or (across is OMITTED and down is OMITTED):
        raise ErrorResult(ErrorValue.VALUE)
    rows: list[list[Value]] = [[*split(line, tables[1])] for line in split(whole, tables[2])]
    if not rows or not all(rows):
        raise UnknownRule
    width, spare = max(map(len, rows)), ErrorValue.NA if padding is OMITTED else tables[3].item()
    context.require_room(len(rows) * width, is_shared=True)
    cells = Values.listing(cell for row in rows for cell in row + [spare] * (width - len(row)))
    return cells.reshape(len(rows), width, 1)


FUNCTIONS = {
    "TEXTAFTER": _one_side(after=True),
    "TEXTBEFORE": _one_side(after=False),
    "TEXTSPLIT": of_arrays(
        _textsplit, 2, 6, Signature((Takes.VALUE, Takes.ARRAY, Takes.ARRAY), (Takes.VALUE,))
    ),
}
