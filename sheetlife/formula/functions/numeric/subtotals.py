"""SUBTOTAL and AGGREGATE: another function, of the cells that are not hidden or totals already."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sheetlife.formula import functions
from sheetlife.formula.book import Sheet
from sheetlife.formula.functions.coercion import as_array, as_numbers, is_lone, not_in_calc
from sheetlife.formula.functions.entry import Context, Signature, Takes, cancelling, of_ranges
from sheetlife.formula.functions.references import require_own
from sheetlife.formula.functions.settings import ErrorResult, may_fail, whole_setting
from sheetlife.formula.obstacles import UnknownRule
from sheetlife.formula.operands import Closure, Operand, Reference, Union
from sheetlife.formula.syntax.tree import Call, ErrorValue, walk
from sheetlife.formula.values import EMPTY, ERROR, Ints, Mask, Values

_OF_CELLS = "AVERAGE COUNT COUNTA MAX MIN PRODUCT STDEV STDEVP SUM VAR VARP MEDIAN MODE.SNGL"
_WITH_A_PLACE = "LARGE SMALL PERCENTILE QUARTILE PERCENTILE.EXC QUARTILE.EXC"
_NAMES = dict(enumerate(f"{_OF_CELLS} {_WITH_A_PLACE}".split(), start=1))
_LAST_OF_SUBTOTAL = 11
_WITHOUT_HIDDEN = 100


class _Skips(NamedTuple):
    filtered: bool
    hidden: bool
    totals: bool
    errors: bool


def _subtotal(context: Context, code: Values, *areas: Operand) -> Operand | Closure:
    hundreds, number = divmod(whole_setting(context, code, 0), _WITHOUT_HIDDEN)
    if hundreds not in (0, 1) or not 1 <= number <= _LAST_OF_SUBTOTAL:
        return Values.of(ErrorValue.VALUE)
    skips = _Skips(filtered=True, hidden=bool(hundreds), totals=True, errors=False)
    cells = (each for area in areas for each in _shown(context, area, skips, takes_arrays=False))
    return functions.FUNCTIONS[_NAMES[number]].compute(context, *cells)


def _aggregate(context: Context, code: Values, mode: Values, *areas: Operand) -> Operand | Closure:
    for setting in code, mode:
        not_in_calc(context, as_numbers(context, setting).kind == ERROR)
    name, options = _NAMES.get(whole_setting(context, code, 0)), whole_setting(context, mode, 0)
    if name is None or not 0 <= options < 8:
        not_in_calc(context, any(isinstance(area, Values) and not area.is_plain for area in areas))
        return Values.of(ErrorValue.VALUE)
    hidden = bool(options & 1)
    skips = _Skips(filtered=hidden, hidden=hidden, totals=options < 4, errors=bool(options & 2))
    compute = functions.FUNCTIONS[name].compute
    if name not in _WITH_A_PLACE.split():
        shown = (_shown(context, area, skips, takes_arrays=False) for area in areas)
        return compute(context, *(each for parts in shown for each in parts))
    if len(areas) != 2 or isinstance(areas[0], Union):
        raise UnknownRule
    return compute(context, *_shown(context, areas[0], skips, True), context.table(areas[1]))


def _shown(context: Context, area: Operand, skips: _Skips, takes_arrays: bool) -> Iterator[Values]:
    """Each range's values, with an empty cell for each that is skipped."""
    if isinstance(area, Values):
        if is_lone(area) and (area.kind == ERROR).all() and not skips.errors:
            raise ErrorResult(area)
        if not takes_arrays or is_lone(area):
            raise UnknownRule
        yield as_array(area.where((area.kind == ERROR) & skips.errors, None))
        return
    for part in area.parts if isinstance(area, Union) else (area,):
        values = next(context.contents(part))
        skipped = _skipped(context, part, values, skips) | (values.kind == ERROR) & skips.errors
        yield as_array(values.where(skipped, None))


def _skipped(context: Context, area: Reference, values: Values, skips: _Skips) -> Mask:
    sheet, (height, width, _) = context.book.sheet(area.sheet), values.shape
    rows, cols = area.top + np.arange(height)[:, None, None], area.left + np.arange(width)[:, None]
    filtered = np.isin(rows, sheet.filtered_rows)
    hidden = np.isin(rows, sheet.hidden_rows)
    require_own(context, area)
    if not skips.hidden and len(sheet.filtered_rows) and hidden.any() and context.in_excel():
        # While a filter is on, it may take any hidden row for a filtered one.
        context.refuse(hidden & (values.kind != EMPTY), UnknownRule())
    skipped: Mask = filtered & skips.filtered | hidden & skips.hidden
    if skips.totals:
        numbers = sheet.fill_numbers.take(sheet.index(rows, cols))
        skipped = skipped | np.isin(numbers, _totals_among(sheet, sheet.numbers_among(numbers)))
    return skipped


def _totals_among(sheet: Sheet, numbers: list[int]) -> Ints:
    """The fills that call one of these two functions."""
    calls = ((n, node) for n in numbers for node in walk(sheet.formulas[n - 1]))
    return np.array(
        [n for n, node in calls if isinstance(node, Call) and node.function in FUNCTIONS]
    )


FUNCTIONS = {
    name: replace(cancelling(of_ranges(may_fail(compute), arity, takes)), positional=True)
    for name, compute, arity, takes in (
        ("AGGREGATE", _aggregate, range(3, 256), Signature((Takes.VALUE,) * 2, (Takes.ARRAY,))),
        ("SUBTOTAL", _subtotal, range(2, 256), Signature((Takes.VALUE,), (Takes.RANGE,))),
    )
}
