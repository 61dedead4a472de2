"""How far two programs' results of one formula may be apart, though both are right."""

from contextlib import suppress

import numpy as np

from sheetlife.formula.addresses import Cell
from sheetlife.formula.evaluation import Calculation, UncomputableError
from sheetlife.formula.functions import FUNCTIONS
from sheetlife.formula.functions.entry import Precision
from sheetlife.formula.syntax.tree import Binary, Call, Node, call, children, walk
from sheetlife.formula.values import Values

_LAST_DIGITS = 1e-13
"""Of the largest operand, where operands cancel each other."""
_BY_TRIAL = 1e-7


def noise_in(calculation: Calculation, sheet: str, cell: Cell) -> float:
    """The noise in a cell's number: it has as few sure digits as its least sure part."""
    fill, value = calculation.book.sheet(sheet).fill_at(cell), calculation.cell(sheet, cell)
    if fill is None or not isinstance(value, float):
        return 0

    def size(node: Node) -> float:
        """The largest number in a part's result, whatever its sign."""
        rows, cols = np.array([cell.row]), np.array([cell.col])
        ends = (
            calculation.operand(call(end, node), sheet, rows, cols)[0][1] for end in ("MIN", "MAX")
        )
        return max(abs(end.number.item()) * end.is_plain for end in ends if isinstance(end, Values))

    noise = 0.0
    for node in walk(calculation.formulas.of_fill(fill)):
        if (precision := _precision(node)) is not Precision.FULL:
            with suppress(UncomputableError):  # in a branch that was not taken
                own, is_by_trial = size(node), precision is Precision.BY_TRIAL
                scale = max(own, 1) if is_by_trial else max(map(size, children(node)))
                blur = scale * (_BY_TRIAL if is_by_trial else _LAST_DIGITS)
                noise = max(noise, blur * abs(value) / own if own else blur * (value == 0))
    return noise


def _precision(node: Node) -> Precision:
    if isinstance(node, Call) and node.function in FUNCTIONS:
        return FUNCTIONS[node.function].precision
    is_a_sum = isinstance(node, Binary) and node.operator in ("+", "-")
    return Precision.CANCELLING if is_a_sum else Precision.FULL
