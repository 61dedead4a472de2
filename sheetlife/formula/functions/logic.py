"""Functions that choose between their arguments, and those that combine truths."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.formula.functions.coercion import (
    aligned,
    as_numbers,
    as_text,
    as_truths,
    first_error,
    floor,
    is_lone,
    not_in_calc,
    require_one_error,
)
from sheetlife.formula.functions.comparing import order
from sheetlife.formula.functions.entry import (
    Context,
    Evaluator,
    Function,
    Signature,
    Takes,
    of_ranges,
    of_values,
)
from sheetlife.formula.operands import OMITTED, Operand
from sheetlife.formula.syntax.tree import Constant, ErrorValue, Node, Value
from sheetlife.formula.values import EMPTY, ERROR, TEXT, Ints, Mask, Values

_TRUE, _FALSE = Constant(True), Constant(False)
_NOTHING = Constant(None)
_FAILED = -1
_WORDS: dict[str, Value] = {"TRUE": True, "FALSE": False}


def _if(context: Evaluator, test: Values, then: Node = _TRUE, otherwise: Node = _FALSE) -> Operand:
    if test.is_plain:
        return context.chosen((test.number == 0).view(np.int8), (then, otherwise), OMITTED)
    truths = as_truths(context, test)
    choices = np.where(truths.kind == ERROR, _FAILED, truths.number == 0)
    return context.chosen(choices, (then, otherwise), truths)


def _ifs(context: Evaluator, *arguments: Values | Node) -> Operand:
    tests = [as_truths(context, test) for test in arguments[::2] if isinstance(test, Values)]
    return _first_true(context, tests, arguments[1::2])


def _switch(context: Evaluator, sought: Values, *arguments: Values | Node) -> Operand:
    cases = [case for case in arguments[:-1:2] if isinstance(case, Values)]
    default = arguments[-1:] if len(arguments) % 2 else ()
    tests = [_is_case(context, sought, case, not default and case is cases[-1]) for case in cases]
    tests += [Values.of(True)] * len(default)
    return _first_true(context, tests, [*arguments[1::2], *default])


def _is_case(context: Context, sought: Values, case: Values, is_last: bool) -> Values:
    """Calc turns each case into the kind that is sought, and an empty cell is a text to it."""
    ours, theirs = aligned(sought, case)
    is_like = (ours.kind == theirs.kind) & (ours.kind != ERROR)
    if is_like.all() or context.in_excel():
        return Values.logicals(order(context, ours, theirs) == 0).unless_failed(ours, theirs)
    as_number = ours.is_numeric | (sought is OMITTED)
    numbers = as_numbers(context, theirs.where(~as_number, None))
    words = theirs.where(theirs.kind == ERROR, "").each(partial(as_text, context))
    theirs = words.where(as_number, numbers).unless_failed(theirs)
    failed = theirs.kind == ERROR
    is_met = order(context, ours, theirs.where(failed, None)) == 0
    return Values.logicals(is_met).where(failed & (is_met | is_last), theirs).unless_failed(ours)


def _first_true(
    context: Evaluator, tests: Sequence[Values], options: Sequence[Values | Node]
) -> Operand:
    not_in_calc(context, _NOTHING in options)
    choices, failure = np.full((1, 1, 1), _FAILED), Values.of(ErrorValue.NA)
    for position, truths in reversed(list(enumerate(aligned(*tests)))):
        failed = truths.kind == ERROR
        choices = np.where(failed, _FAILED, np.where(truths.number != 0, position, choices))
        failure = failure.where(failed, truths)
    return context.chosen(choices, options, failure)


def _choose(context: Evaluator, position: Values, *options: Node) -> Operand:
    numbers = as_numbers(context, position)
    wanted = floor(numbers.number)
    valid = (numbers.kind != ERROR) & (wanted >= 1) & (wanted <= len(options))
    choices = np.where(valid, wanted - 1, _FAILED).astype(np.intp)
    return context.chosen(choices, options, Values.of(ErrorValue.VALUE).unless_failed(numbers))


def _unless(
    is_caught: Callable[[Values], Mask], context: Evaluator, attempt: Values, fallback: Node
) -> Operand:
    not_in_calc(context, attempt is OMITTED)
    return context.chosen(is_caught(attempt).astype(np.intp), (attempt, fallback), OMITTED)


def _not(context: Context, test: Values) -> Values:
    truths = as_truths(context, test)
    return Values.logicals(truths.number == 0).unless_failed(truths)


def _connective(verdict: Callable[[Ints, Ints], Mask], context: Context, *tests: Operand) -> Values:
    """`verdict` is given how many are true, and how many there are."""
    true = count = np.zeros((1, 1, 1), np.intp)
    errors = []
    for values in _truths(context, tests):
        counted = values.kind != EMPTY if values.is_plain else values.is_numeric
        held = counted & (values.number != 0)
        count = count + (counted if values.is_single else counted.sum((0, 1), keepdims=True))
        true = true + (held if values.is_single else held.sum((0, 1), keepdims=True))
        errors += [] if values.is_plain else [first_error(values)]
    require_one_error(context, *errors)
    result = Values.logicals(verdict(true, count)).where(count == 0, ErrorValue.VALUE)
    return result.unless_failed(*errors)


def _truths(context: Context, tests: Sequence[Operand]) -> Iterator[Values]:
    for test in tests:
        if not isinstance(test, Values):
            yield from context.contents(test)
        elif test is OMITTED:
            yield Values.of(False)
        elif test.is_plain or not is_lone(test) or not (texts := test.kind == TEXT).any():
            yield test
        elif context.ask_dialect().connectives_read_given_text:
            yield test.where(texts, test.each(lambda text: _WORDS.get(str(text).upper())))
        else:
            yield test.where(texts, ErrorValue.VALUE)


def _choosing(compute: Callable[..., Operand], arity: range, takes: Signature) -> Function:
    return replace(of_ranges(compute, arity, takes), passes_references=True, elementwise=True)


def _combining(verdict: Callable[[Ints, Ints], Mask]) -> Function:
    return of_ranges(partial(_connective, verdict), range(1, 256), Signature((), (Takes.RANGE,)))


def _constant(value: Value) -> Function:
    return of_values(lambda context: Values.of(value), 0)


_BRANCHES = Signature((Takes.VALUE,), (Takes.BRANCH,))
_PAIRS = Takes.VALUE, Takes.BRANCH

FUNCTIONS = {
    "AND": _combining(np.equal),
    "CHOOSE": _choosing(_choose, range(2, 256), _BRANCHES),
    "FALSE": _constant(False),
    "IF": _choosing(_if, range(1, 4), _BRANCHES),
    "IFERROR": _choosing(partial(_unless, lambda v: v.kind == ERROR), range(2, 3), _BRANCHES),
    "IFNA": _choosing(partial(_unless, lambda v: v.holds(ErrorValue.NA)), range(2, 3), _BRANCHES),
    "IFS": _choosing(_ifs, range(2, 256, 2), Signature((), _PAIRS)),
    "NA": _constant(ErrorValue.NA),
    "NOT": of_values(_not, 1),
    "OR": _combining(lambda true, count: true > 0),
    "SWITCH": _choosing(_switch, range(3, 256), Signature((Takes.VALUE,), _PAIRS, Takes.BRANCH)),
    "TRUE": _constant(True),
    "XOR": _combining(lambda true, count: true % 2 == 1),
}
