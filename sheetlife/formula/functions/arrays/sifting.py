"""Functions that keep some rows of an array, or put them in order, by what they hold."""

from functools import partial

import numpy as np

from sheetlife.formula.functions.arrays.entries import of_arrays, table_of, turned
from sheetlife.formula.functions.coercion import (
    as_numbers,
    as_truths,
    first_error,
    integers,
    is_lone,
    not_in_calc,
)
from sheetlife.formula.functions.entry import Context, Signature, Takes
from sheetlife.formula.functions.ranking import Ranking
from sheetlife.formula.functions.settings import ErrorResult, checked, switch, whole_setting
from sheetlife.formula.operands import OMITTED, Operand, agreed, common
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import EMPTY, ERROR, Ints, Mask, Values


def _rows(context: Context, table: Values, rows: Ints) -> Values:
    """The table's rows with these numbers, which have the shape (rows, members)."""
    _, width, members = table.shape
    context.require_room(len(rows) * width, is_shared=members == rows.shape[1] == 1)
    return table[rows[:, None], np.arange(width)[:, None], np.arange(members)]


def _kept(context: Context, table: Values, keep: Mask) -> Values:
    """The rows that a mask of the shape (rows, members) keeps. An array cannot have none."""
    count = common(keep.sum(axis=0))
    if not count:
        raise ErrorResult(ErrorValue.CALC)
    return _rows(context, table, np.nonzero(keep.T)[1].reshape(-1, count).T)


def _filter(context: Context, array: Operand, include: Operand, spare: Operand = OMITTED) -> Values:
    table, truths = table_of(context, array), as_truths(context, table_of(context, include))
    height, width, _ = table.shape
    if truths.shape[:2] not in ((height, 1), (1, width), (1, 1)):
        raise ErrorResult(ErrorValue.VALUE)
    checked(first_error(truths))
    not_in_calc(context, truths.number < 0)
    axis = int(truths.shape[1] > 1)
    table, keep = turned(axis, table), turned(axis, truths).number[:, 0] != 0
    if spare is not OMITTED and not agreed(keep.any(axis=0)):
        return context.table(spare)
    return turned(
        axis, _kept(context, table, np.broadcast_to(keep, (table.shape[0], keep.shape[1])))
    )


def _sort(
    context: Context,
    array: Operand,
    keys: Values = OMITTED,
    orders: Values = OMITTED,
    by_column: Values = OMITTED,
) -> Values:
    """Empty cells go last, in either direction. Rows with equal keys keep their order."""
    table, cols, signs = table_of(context, array), _list(context, keys), _list(context, orders)
    not_in_calc(context, is_lone(array) or not all(e.is_plain for e in (keys, orders, by_column)))
    axis = int(switch(context, by_column))
    table = turned(axis, table)
    signs = signs * len(cols) if len(signs) == 1 else signs
    is_valid = all(1 <= col <= table.shape[1] for col in cols) and set(signs) <= {1, -1}
    if not is_valid or len(signs) != len(cols):
        raise ErrorResult(ErrorValue.VALUE)
    return turned(axis, _sorted(context, table, [table[:, col - 1] for col in cols], signs))


def _sortby(context: Context, array: Operand, *pairs: Operand) -> Values:
    """Each pair is a row or a column of keys, and its direction."""
    table, keys = table_of(context, array), [table_of(context, each) for each in pairs[::2]]
    not_in_calc(context, any((each.kind == ERROR).any() for each in (table, *keys)))
    signs = [whole_setting(context, context.table(each), 1) for each in (*pairs, OMITTED)[1::2]]
    axis = int(keys[0].shape[1] > 1)
    table, keys = turned(axis, table), [turned(axis, each) for each in keys]
    if any(each.shape[:2] != (table.shape[0], 1) for each in keys) or not set(signs) <= {1, -1}:
        raise ErrorResult(ErrorValue.VALUE)
    return turned(axis, _sorted(context, table, [each[:, 0] for each in keys], signs))


def _sorted(context: Context, table: Values, keys: list[Values], signs: list[int]) -> Values:
    """The rows, by keys of the shape (rows, members)."""
    ranking = Ranking(context, *keys, ordered=True)
    places = [
        np.where(key.kind == EMPTY, ranking.size, ranks * sign)
        for key, ranks, sign in zip(keys, ranking.ranks, signs, strict=True)
    ]
    return _rows(context, table, np.lexsort(np.broadcast_arrays(*places)[::-1], axis=0))


def _list(context: Context, values: Values) -> list[int]:
    if values is OMITTED:
        return [1]
    numbers = as_numbers(context, values)
    checked(first_error(numbers))
    return [common(each) for each in integers(numbers.number).reshape(-1, numbers.shape[2])]


def _unique(
    context: Context, array: Operand, by_column: Values = OMITTED, only_once: Values = OMITTED
) -> Values:
    table, axis = table_of(context, array), int(switch(context, by_column))
    not_in_calc(context, is_lone(array))
    table = turned(axis, table)
    height, width, members = table.shape
    (ranks,) = Ranking(context, table, ordered=False).ranks
    rows = np.c_[np.tile(np.arange(members), height), ranks.swapaxes(1, 2).reshape(-1, width)]
    _, firsts, counts = np.unique(rows, return_index=True, return_counts=True, axis=0)
    keep = np.zeros(height * members, bool)
    keep[firsts[counts == 1] if switch(context, only_once) else firsts] = True
    return turned(axis, _kept(context, table, keep.reshape(height, members)))


def _in_one_line(
    axis: int, context: Context, array: Operand, skip: Values = OMITTED, by_column: Values = OMITTED
) -> Values:
    """TOCOL and TOROW. To skip 1 is to skip empty cells, 2 errors, and 3 both."""
    skipped, table = whole_setting(context, skip, 0), context.table(array)
    if not 0 <= skipped <= 3:
        raise ErrorResult(ErrorValue.VALUE)
    line = turned(int(switch(context, by_column)), table).reshape(-1, 1, table.shape[2])
    kinds = [EMPTY] * (skipped & 1) + [ERROR] * (skipped >> 1)
    return turned(axis, _kept(context, line, ~np.isin(line.kind[:, 0], kinds)) if kinds else line)


FUNCTIONS = {
    "FILTER": of_arrays(_filter, 2, 3, Signature((), (Takes.ARRAY,))),
    "SORT": of_arrays(_sort, 1, 4),
    "SORTBY": of_arrays(_sortby, 2, 255, Signature((Takes.ARRAY,), (Takes.ARRAY, Takes.VALUE))),
    "TOCOL": of_arrays(partial(_in_one_line, 0), 1, 3, moves=range(1)),
    "TOROW": of_arrays(partial(_in_one_line, 1), 1, 3, moves=range(1)),
    "UNIQUE": of_arrays(_unique, 1, 3),
}
