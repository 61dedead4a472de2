"""Computes a formula for any number of cells, in as many batches as they need."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.evaluation.batches.batch import Source
from sheetlife.formula.evaluation.batches.scope import Scope
from sheetlife.formula.obstacles import Interruption, Obstacle
from sheetlife.formula.operands import Split
from sheetlife.formula.syntax.tree import ArrayFormula, ErrorValue, Node
from sheetlife.formula.values import EMPTY, Ints, Values, groups, least
from sheetlife.messages import message

_Outcome = TypeVar("_Outcome")


class Postponed(Exception):  # noqa: N818
    """Raised by a source that must compute other cells first. The whole batch is then put off."""


def outcomes(
    compute: Callable[[Scope], _Outcome],
    source: Source,
    sheet: str,
    rows: Ints,
    cols: Ints,
    members: Ints,
) -> Iterator[tuple[Ints, _Outcome | Interruption | Postponed]]:
    """The positions of some cells, and their result or what stopped them, until all are done."""
    waiting = [np.arange(len(rows))] if len(rows) else []
    while waiting:
        part = waiting.pop()
        outcome: _Outcome | Interruption | Postponed
        try:
            with np.errstate(all="ignore"):
                cells = (
                    each if len(part) == len(each) else each[part] for each in (rows, cols, members)
                )
                outcome = compute(Scope(source, sheet, *cells))
        except Split as split:
            waiting += (part[group] for group in reversed(groups(split.labels)))
            continue
        except RecursionError:
            outcome = Obstacle("too-large", message("formula.nested"))
        except (Interruption, Postponed) as stop:
            outcome = stop.with_traceback(None)
            if isinstance(stop, Interruption) and stop.members is not None and len(part) > 1:
                stopped = np.isin(members[part], stop.members)
                waiting += [] if stopped.all() else [part[~stopped]]
                part = part[stopped]
        yield part, outcome


def whole_result(formula: Node, area: Area | None = None) -> Callable[[Scope], Values]:
    """What computes a formula's values, of any shape. An array formula is computed at its anchor.

    `area` is that of an array formula of a fixed size.
    """
    root = formula.formula if isinstance(formula, ArrayFormula) else formula

    def compute(scope: Scope) -> Values:
        scope.root, scope.array_area = root, area
        values = scope.values_of(scope.result(root), ErrorValue.CALC)
        if scope.book.rounds_as_shown:  # formats are not read, and whole numbers are safe
            scope.refuse(values.number % 1 != 0, Obstacle("unsure", message("formula.as_shown")))
        return values if least(values.kind) > EMPTY else values.where(values.kind == EMPTY, 0.0)

    return compute


def shares(array: Values, down: Ints, across: Ints, members: Ints) -> Values:
    """What cells get of an array, by their distance from the anchor. One line is repeated."""
    height, width, count = array.shape
    down, across = down * (height > 1), across * (width > 1)
    share = array[down % height, across % width, members % count]
    return share.where((down >= height) | (across >= width), ErrorValue.NA)


def evaluate(
    formula: Node, source: Source, sheet: str, rows: Ints, cols: Ints, members: Ints
) -> Values:
    """The value of an explicit formula in each of these cells. Raises what stops any of them."""
    tops, lefts, area = rows, cols, None
    if isinstance(formula, ArrayFormula) and formula.anchor.row_fixed:
        anchor = Cell(formula.anchor.row, formula.anchor.col)
        tops, lefts = np.full_like(rows, anchor.row), np.full_like(cols, anchor.col)
        fill = source.formulas.book.sheet(sheet).fill_at(anchor)
        area = None if formula.spills or fill is None else fill.area
    results = Values.empty(rows.shape)
    for part, outcome in outcomes(whole_result(formula, area), source, sheet, tops, lefts, members):
        if isinstance(outcome, Exception):
            if isinstance(outcome, Interruption):
                outcome.members = members[part]
            raise outcome
        if tops is rows:
            results[part] = outcome[0, 0]
        else:
            down, across = (rows - tops)[part], (cols - lefts)[part]
            results[part] = shares(outcome, down, across, np.arange(len(part)))
    return results
