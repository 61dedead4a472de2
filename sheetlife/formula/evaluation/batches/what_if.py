"""Computes the cells of a what-if table, each in a calculation of its own."""

from collections.abc import Sequence

import numpy as np

from sheetlife.formula.addresses import Area
from sheetlife.formula.evaluation.batches.batch import Batch
from sheetlife.formula.obstacles import Obstacle, UncomputableError
from sheetlife.formula.operands import Reference
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import Values
from sheetlife.messages import message


def what_if(
    batch: Batch, asked: Reference, inputs: Sequence[tuple[Reference, Reference]]
) -> Values:
    """A cell's value, if the first cell of each pair held the value of the second."""
    formulas, count = batch.source.formulas, len(batch.rows)
    is_odd = Obstacle("unsure", message("formula.odd_table"))
    if formulas.calculate is None:
        raise is_odd
    tried = [batch.table(source).broadcast((1, 1, count)) for _, source in inputs]
    side, reads = formulas.calculate(formulas), set[tuple[str, Area]]()
    results: list[Value] = []
    for member in range(count):
        values = [each.item(member) for each in tried]
        pairs = zip(inputs, values, strict=True)
        side = side.changed((*_cell(target, member), value) for (target, _), value in pairs)
        cells = [_cell(each, member) for each in (asked, *(source for _, source in inputs))]
        try:
            result, *sources = (side.cell(sheet, area.first) for sheet, area in cells)
        except UncomputableError as error:
            raise (
                is_odd if error.obstacle.kind == "circular" else Obstacle(*error.obstacle.args)
            ) from None
        if sources != values or side.has_met_random:
            raise is_odd
        results.append(result)
        reads |= {*side.areas_read, cells[0]}
    for sheet, area in reads:
        batch.depend_on(Reference.to(sheet, area))
    formulas.met_difference |= side.met_difference
    formulas.volatile_met |= side.formulas.volatile_met
    return Values.listing(results).reshape(1, 1, count)


def _cell(area: Reference, member: int) -> tuple[str, Area]:
    row, col = (np.take(line, member, mode="clip").item() for line in (area.top, area.left))
    return area.sheet, Area(row, col, row, col)
