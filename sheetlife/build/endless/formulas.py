"""A step between two boards of ones and zeros that have no border."""

from collections.abc import Sequence
from itertools import groupby

from sheetlife.build.formulas import by_bounds, by_table, is_one
from sheetlife.build.plan import FormulaKind
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import Constant, Node, Range, Ref, call
from sheetlife.layout import Layout, Subgrid


def same_cell(here: Layout, there: Layout, sheet: str | None = None) -> Ref:
    """From any cell of one board to that cell of another."""
    return Ref(there.origin.row - here.origin.row, there.origin.col - here.origin.col, sheet=sheet)


def step_formula(kind: FormulaKind, part: Subgrid, after: Layout, before: Layout) -> Node:
    """For cells that all find their neighbours the same way. It always gives a number: in an
    iteration, Calc takes a change between a text and a number for an error."""
    place = part.rows[0], part.cols[0]
    here, itself = after.address(*place), same_cell(after, before)
    neighbours = [before.address(*other) for other in before.universe.neighbours(*place)]
    if kind == "classic":
        return by_bounds(is_one(itself), _sum(neighbours, here, before.span), dead=0)
    total = _sum([before.address(*place), *neighbours], here, before.span)
    return call("IF", is_one(by_table(itself, total)), 1, 0)


def _sum(cells: Sequence[Cell], here: Cell, spacing: int) -> Node:
    """In few rectangles. A cell that is listed twice, as on a thin torus, is in two."""
    boxes: list[Area] = []
    for _, row in groupby(sorted(cells), key=lambda cell: cell.row):
        for run in _runs(list(row), spacing):
            above = (box for box in boxes if (box.bottom + 1, box.cols) == (run.top, run.cols))
            if box := next(above, None):
                boxes[boxes.index(box)] = box._replace(bottom=run.bottom)
            else:
                boxes.append(run)
    return call("SUM", *(_seen_from(here, box) for box in boxes)) if boxes else Constant(0)


def _runs(cells: Sequence[Cell], spacing: int) -> list[Area]:
    runs: list[Area] = []
    for cell in cells:
        if runs and runs[-1].right + spacing == cell.col:
            runs[-1] = runs[-1]._replace(right=cell.col)
        else:
            runs.append(Area(*cell, *cell))
    return runs


def _seen_from(here: Cell, box: Area) -> Ref | Range:
    first, last = (Ref(row - here.row, col - here.col) for row, col in (box.first, box.last))
    return first if first == last else Range(first, last)
