"""COUNTIF, SUMIFS and their kin."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS
from sheetlife.formula.functions.boxes import Measure
from sheetlife.formula.functions.coercion import aligned, finite
from sheetlife.formula.functions.entry import Context, Function, Signature, Takes, of_ranges
from sheetlife.formula.functions.finding.criteria import CriteriaRange
from sheetlife.formula.functions.finding.ranges import Ranges, read_in_step
from sheetlife.formula.functions.finding.selecting import totals_where
from sheetlife.formula.functions.numeric.samples import among
from sheetlife.formula.functions.settings import may_fail
from sheetlife.formula.operands import OMITTED, Operand, Reference, Union, agreed, size
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import ERROR, Floats, Ints, Values

_ONE_EACH = Measure(np.ones((1, 1)), np.add, 0.0)

_Finish = Callable[[Floats, Floats], Values]
"""Makes the result from the total of the numbers and their count."""


def _conditions(context: Context, ranges: Ranges, criteria: list[Values]) -> list[CriteriaRange]:
    columns = ranges.columns
    if any(column.shape[1] > 1 for column in columns):
        context.require_room(columns[0].shape[0] * max(c.kind[..., 0].size for c in criteria))
    return [CriteriaRange(context, *pair) for pair in zip(columns, criteria, strict=False)]


def _criteria(pairs: Sequence[Operand]) -> list[Values]:
    return aligned(*(criterion for criterion in pairs[1::2] if isinstance(criterion, Values)))


def _unless_asked_for_errors(context: Context, result: Values, criteria: list[Values]) -> Values:
    has_errors = any((each.kind == ERROR).any() for each in criteria)
    if has_errors and not context.ask_dialect().criteria_may_be_errors:
        return result.unless_failed(*criteria)
    return result


def _countifs(context: Context, *pairs: Operand) -> Values:
    ranges, criteria = read_in_step(context, pairs[::2]), _criteria(pairs)
    conditions = _conditions(context, ranges, criteria)
    (count,) = totals_where(conditions + ranges.bounds, [_ONE_EACH])
    takes_empty = reduce(np.logical_and, (condition.met_by_empty() for condition in conditions))
    count = count + ranges.unread * takes_empty
    return _unless_asked_for_errors(context, Values.numbers(count), criteria)


def _countif(context: Context, cells: Operand, criterion: Values) -> Values:
    if not isinstance(cells, Union) or context.ask_dialect().arguments_are_strict:
        return _countifs(context, cells, criterion)
    counts = [_countifs(context, part, criterion) for part in cells.parts]
    return Values.numbers(sum(count.number for count in counts)).unless_failed(*counts)


def _countblank(context: Context, cells: Operand) -> Values:
    return _countif(context, cells, Values.of(""))


def _ifs(
    combine: np.ufunc, neutral: float, finish: _Finish, context: Context, *arguments: Operand
) -> Values:
    """The arguments are the range of numbers, and then pairs of a range and its criterion."""
    target, *pairs = arguments
    ranges, criteria = read_in_step(context, [*pairs[::2], target]), _criteria(pairs)
    values = ranges.columns[-1]
    numbers, counted, _ = among(context, values[None])
    measures = [
        Measure(np.where(counted, numbers, neutral)[0], combine, neutral),
        Measure(counted[0].astype(float), np.add, 0.0),
    ]
    if (failed := values.kind == ERROR).any():
        places = np.arange(failed.size).reshape(failed.shape)
        measures.append(Measure(np.where(failed, places, np.inf), np.minimum, np.inf))
    conditions = _conditions(context, ranges, criteria) + ranges.bounds
    total, count, *first_errors = totals_where(conditions, measures)
    result = finite(finish(total, count))
    for place in first_errors:
        is_met = np.isfinite(place)
        result = result.where(is_met, values.take(np.where(is_met, place, 0).astype(np.intp)))
    return _unless_asked_for_errors(context, result, criteria)


def _if(
    total: Callable[..., Values],
    context: Context,
    cells: Operand,
    criterion: Values,
    target: Operand = OMITTED,
) -> Values:
    """Of the range of numbers only the corner counts: it is taken to be as large as the other."""
    if isinstance(target, Reference):
        heights, widths = size(cells)
        bottom, right = target.top + heights - 1, target.left + widths - 1
        if agreed((bottom > MAX_ROWS) | (right > MAX_COLS)):
            cells, bottom, right = _within_sheet(cells, bottom, right)
        target = replace(target, bottom=bottom, right=right)
    return total(context, cells if target is OMITTED else target, cells, criterion)


def _within_sheet(cells: Operand, bottom: Ints, right: Ints) -> tuple[Operand, Ints, Ints]:
    """Cut off what lies past the end of the sheet, as in `SUMIF(A:A,1,B2)`."""
    rows, cols = np.maximum(bottom - MAX_ROWS, 0), np.maximum(right - MAX_COLS, 0)
    if isinstance(cells, Reference):
        cells = replace(cells, bottom=cells.bottom - rows, right=cells.right - cols)
    return cells, bottom - rows, right - cols


def _unless_none(total: Floats, count: Floats) -> Values:
    return Values.numbers(np.where(count > 0, total, 0.0))


def _mean(total: Floats, count: Floats) -> Values:
    return Values.numbers(total / count).where(count == 0, ErrorValue.DIV0)


_PAIR = Takes.RANGE, Takes.VALUE
_SUMIFS = partial(_ifs, np.add, 0.0, _unless_none)
_AVERAGEIFS = partial(_ifs, np.add, 0.0, _mean)


def _of_many_conditions(total: Callable[..., Values]) -> Function:
    return of_ranges(may_fail(total), range(3, 256, 2), Signature((Takes.RANGE,), _PAIR))


def _of_one_condition(total: Callable[..., Values]) -> Function:
    entry = of_ranges(may_fail(partial(_if, total)), range(2, 4), Signature((*_PAIR, Takes.RANGE)))
    return replace(entry, makes_references=True)


FUNCTIONS = {
    "AVERAGEIF": _of_one_condition(_AVERAGEIFS),
    "AVERAGEIFS": _of_many_conditions(_AVERAGEIFS),
    "COUNTBLANK": of_ranges(may_fail(_countblank), range(1, 2), Signature((Takes.RANGE,))),
    "COUNTIF": of_ranges(may_fail(_countif), range(2, 3), Signature(_PAIR)),
    "COUNTIFS": of_ranges(may_fail(_countifs), range(2, 256, 2), Signature((), _PAIR)),
    "MAXIFS": _of_many_conditions(partial(_ifs, np.maximum, -np.inf, _unless_none)),
    "MINIFS": _of_many_conditions(partial(_ifs, np.minimum, np.inf, _unless_none)),
    "SUMIF": _of_one_condition(_SUMIFS),
    "SUMIFS": _of_many_conditions(_SUMIFS),
}
