"""CONCAT and TEXTJOIN, which make one text of whole ranges."""

from collections.abc import Sequence
from itertools import chain, cycle

import numpy as np

from sheetlife.formula.functions.coercion import as_text, as_truths, first_error
from sheetlife.formula.functions.entry import Context, Signature, Takes, of_ranges
from sheetlife.formula.limits import MAX_TEXT
from sheetlife.formula.operands import OMITTED, Operand, Union, agreed
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.formula.values import Values


def _arrays(context: Context, operands: Sequence[Operand], *, in_full: bool) -> list[Values]:
    """The operands' values. Unless `in_full`, empty cells at the end of a range may be left out."""
    arrays: list[Values] = []
    for operand in operands:
        if isinstance(operand, Values) or in_full:
            arrays += map(context.table, operand.parts if isinstance(operand, Union) else [operand])
        else:
            arrays += context.contents(operand)
    return arrays


def _texts(context: Context, arrays: Sequence[Values], members: int) -> list[list[str]]:
    """For each member, the texts of all the arrays, row by row."""
    if members > 1:
        context.require_room(sum(values.kind[..., 0].size for values in arrays))
    columns = []
    for values in arrays:
        distinct, which = values.reshape(-1, values.shape[2]).distinct()
        texts = np.array([as_text(context, value) for value in distinct], object)
        columns.append(np.broadcast_to(texts[which], (len(which), members)))
    lists: list[list[str]] = np.concatenate(columns).T.tolist()
    return lists


def _joined(delimiters: list[str], texts: list[str], *, skips_empty: bool) -> Value:
    texts = list(filter(None, texts)) if skips_empty else texts
    pieces = list(chain.from_iterable(zip(texts, cycle(delimiters))))[:-1]
    return "".join(pieces) if sum(map(len, pieces)) <= MAX_TEXT else ErrorValue.VALUE


def _join(context: Context, delimiter: Operand, parts: Sequence[Operand], skips: bool) -> Values:
    between = _arrays(context, [delimiter], in_full=True)
    arrays = _arrays(context, parts, in_full=not skips)
    members = max(values.shape[2] for values in (*between, *arrays))
    pairs = zip(_texts(context, between, members), _texts(context, arrays, members), strict=True)
    results = Values.listing(_joined(*pair, skips_empty=skips) for pair in pairs)
    return results.reshape(1, 1, members).unless_failed(*map(first_error, (*between, *arrays)))


def _concat(context: Context, *parts: Operand) -> Values:
    return _join(context, OMITTED, parts, skips=True)


def _textjoin(context: Context, delimiter: Operand, skip: Values, *parts: Operand) -> Values:
    if skip is OMITTED:
        skip = Values.of(context.in_excel())
    truths = as_truths(context, skip)
    choices = truths.number != 0
    if truths.is_single:
        return _join(context, delimiter, parts, agreed(choices)).unless_failed(truths)
    keeping, skipping = (_join(context, delimiter, parts, skips) for skips in (False, True))
    either = keeping.broadcast(np.broadcast_shapes(keeping.shape, choices.shape))
    return either.where(choices, skipping).unless_failed(truths)


FUNCTIONS = {
    "CONCAT": of_ranges(_concat, range(1, 256), Signature((), (Takes.RANGE,))),
    "TEXTJOIN": of_ranges(
        _textjoin, range(3, 256), Signature((Takes.RANGE, Takes.VALUE), (Takes.RANGE,))
    ),
}
