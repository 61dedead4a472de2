"""What the functions that give arrays have in common."""

from collections.abc import Callable
from dataclasses import replace

from sheetlife.formula.functions.coercion import as_array, is_lone
from sheetlife.formula.functions.entry import Context, Function, Signature, Takes, of_ranges
from sheetlife.formula.functions.settings import ErrorResult, checked, may_fail
from sheetlife.formula.operands import OMITTED, Operand, Union
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Values

_ARRAY_AND_SETTINGS = Signature((Takes.ARRAY,), (Takes.VALUE,))


def of_arrays(
    compute: Callable[..., Operand],
    least: int,
    most: int,
    takes: Signature = _ARRAY_AND_SETTINGS,
    moves: range = range(0),
) -> Function:
    """The entry of a function that gives an array, or raises `ErrorResult`."""

    def call(*arguments: object) -> Operand:
        result = compute(*arguments)
        return as_array(result) if isinstance(result, Values) else result

    entry = of_ranges(may_fail(call), range(least, most + 1), takes)
    return replace(entry, gives_array=True, moves=moves)


def table_of(context: Context, array: Operand) -> Values:
    """The values of an argument that should be an array. An error in its place is the result."""
    if array is OMITTED or isinstance(array, Union):
        raise ErrorResult(ErrorValue.VALUE)
    table = context.table(array)
    return checked(table) if is_lone(array) else table


def turned(axis: int, values: Values) -> Values:
    """The values with this axis first, or back again, so that code for rows serves columns."""
    return values.rearranged(lambda array: array.swapaxes(0, 1)) if axis else values
