"""Makes one formula local, for a batch of cells that turn out to share the result."""

from contextlib import suppress

from sheetlife.check.unfolding.arrays import Arrays
from sheetlife.check.unfolding.batch import UnfoldedCells
from sheetlife.check.unfolding.geometry import Geometry
from sheetlife.check.unfolding.names import Inliner, TooInvolvedError
from sheetlife.check.unfolding.reads import once_each
from sheetlife.formula.effort import spend
from sheetlife.formula.operands import Reference
from sheetlife.formula.syntax.tree import (
    ArrayFormula,
    Call,
    Constant,
    Intersect,
    Node,
    Range,
    Ref,
    children,
    with_children,
)

_GATHERERS = ("HSTACK", "VSTACK", "MMULT", "SUMPRODUCT", "SUM")


class Localiser:
    def __init__(self, batch: UnfoldedCells, geometry: Geometry, inliner: Inliner) -> None:
        self.batch, self.geometry = batch, geometry
        self.arrays = Arrays(batch, geometry, inliner)
        self._local = once_each(self._rewritten)

    def formula(self, whole: Node) -> Node:
        if isinstance(whole, ArrayFormula):
            rows, cols = self.batch.rows, self.batch.cols
            anchor = Reference.around("", (whole.anchor,), rows, cols)
            if whole.anchor.row_fixed:
                whole = self.arrays.element(whole.formula, rows - anchor.top, cols - anchor.left)
            else:  # each cell has its own, and shows the first element as any formula does
                whole = whole.formula
        return self._local(whole)

    def _rewritten(self, node: Node) -> Node:
        spend(0)
        if isinstance(node, Constant | Ref | Range):
            return node
        with suppress(TooInvolvedError):
            if simpler := self._simpler(node):
                return simpler
        node = with_children(node, [self._local(child) for child in children(node)])
        match node:
            case Intersect(Ref() | Constant() as single):
                return single
            case Intersect(Range()):  # a choice between ranges has just been made
                return self._local(node)
        return node

    def _simpler(self, node: Node) -> Node | None:
        batch, geometry, arrays = self.batch, self.geometry, self.arrays
        if geometry.is_placed(node) and not arrays.regroups(node):
            found = batch.operand(node)
            return batch.reference(found) if isinstance(found, Reference) else batch.literal(found)
        if geometry.is_known(node) and geometry.is_positional(node):
            return batch.literal(batch.values(node))
        if branch := arrays.branch_taken(node):
            return self._local(branch)
        match node:
            case Call("SUMPRODUCT") | Call("SUM", (_,)) if kept := arrays.without_zeros(node):
                return self._parts_made_local(kept)
        if geometry.is_known(node) or not arrays.regroups(node):
            return None
        return self._parts_made_local(arrays.gathered(node))

    def _parts_made_local(self, gathered: Node) -> Node:
        """Its own stacking of elements is not to be taken apart again."""
        if isinstance(gathered, Call) and gathered.function in _GATHERERS:
            return with_children(gathered, [self._parts_made_local(a) for a in gathered.arguments])
        return self._local(gathered)
