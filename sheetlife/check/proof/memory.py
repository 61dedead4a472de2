"""Remembers what has been proved. Most sheets are copies of the one before, and most of a class's
right formulas are the same."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import replace
from hashlib import blake2b
from threading import Lock

import numpy as np

from sheetlife.check.claims import OFF_BOARD, Claim
from sheetlife.check.proof.premises import Premises, Specification, terms_of
from sheetlife.check.proof.prover import Outcome, fills_at, prove
from sheetlife.check.unfolding import Read, Unfolded
from sheetlife.check.unfolding.reads import distinct_nodes
from sheetlife.formula.book import Fill
from sheetlife.formula.syntax.tree import Node, Range, Ref, children, exact, with_children

_MOST_REMEMBERED = 500
_LARGEST_TABLE = 100

_proved: OrderedDict[Hashable, Outcome] = OrderedDict()
"""Holds nothing of any workbook but the key."""
_lock = Lock()


def prove_claim(book: Unfolded, claim: Claim) -> Outcome:
    if book.book.find(claim.before.sheet) is None:
        return Outcome()
    premises, specification = terms_of(book, claim)
    fills = fills_at(premises.book.sheet(claim.after.sheet), *claim.cells)
    outcome = _proved_or_recalled(premises, specification, fills)
    is_recalled = outcome.right and not outcome.passes  # a diagnosis compares with those that pass
    return prove(premises, specification, fills) if outcome.failures and is_recalled else outcome


def _proved_or_recalled(
    premises: Premises, specification: Specification, fills: list[Fill]
) -> Outcome:
    total, formulas = Outcome(), premises.book.calculation.formulas
    for fill in fills:
        form = _portable_form(premises, specification, fill)
        with _lock:
            known = _proved.get((form, None))
            if known is None and (form, premises.book.calculation.dialect) in _proved:
                known = _proved[form, formulas.ask_dialect()]
        outcome = known or prove(premises, specification, [fill])
        if form and not known and outcome.right == len(fill.rows):
            with _lock:
                dialect = formulas.ask_dialect() if formulas.met_difference else None
                _proved[form, dialect] = replace(outcome, passes=[])
                if len(_proved) > _MOST_REMEMBERED:
                    _proved.popitem(last=False)
        total.include(outcome)
    return total


def _portable_form(premises: Premises, specification: Specification, fill: Fill) -> Hashable | None:
    """All that a proof depends on, without the board's sheet; None if it may depend on more."""
    book, needs = premises.book, premises.book.needs(fill)
    if not needs.is_local or needs.reads_unnamed or needs.unknown_names or book.assumed(fill):
        return None
    digest = blake2b(fill.rows.tobytes() + fill.cols.tobytes() + specification.truth.tobytes())
    for read in needs.reads:
        if _lies_on_the_board(premises, read, fill):
            continue
        area = read.reach(fill.rows, fill.cols)
        if np.prod(area.shape) > _LARGEST_TABLE or premises.depends_on_a_board(read, fill):
            return None
        for calculation in premises.calculations:
            values, failed = calculation.attempt(read.sheet, *area.grid)
            digest.update(values.kind.tobytes() + values.number.tobytes() + failed.tobytes())
    frames = premises.frame.digest, specification.frame.digest
    marks = tuple(premises.dead), premises.alive, specification.notation
    terms = tuple(specification.offsets), book.book.dates_from_1904, book.book.matching
    return _tree(premises, fill), digest.digest(), frames, exact(marks), terms


def _lies_on_the_board(premises: Premises, read: Read, fill: Fill) -> bool:
    """Or on cells around it that are empty, and so the same in every book."""
    reach, frame = read.reach(fill.rows, fill.cols), premises.frame
    if read.sheet != premises.sheet or not all(map(frame.area.holds, (reach.first, reach.last))):
        return False
    rows, cols = np.nonzero(frame.identities == OFF_BOARD) + np.array(frame.area.first)[:, None]
    sheet = premises.book.sheet(read.sheet)
    places = sheet.index(rows, cols)
    return not (sheet.fill_numbers.take(places).any() or sheet.stored.kind.take(places).any())


def _tree(premises: Premises, fill: Fill) -> Hashable:
    def label(node: Node) -> Hashable:
        if isinstance(node, Ref):
            sheet = premises.book.book.find(node.sheet or fill.sheet)
            role = (
                "missing" if sheet is None else "board" if sheet == premises.sheet else f"{sheet}!"
            )
            return replace(node, sheet=role)
        if isinstance(node, Range):
            return label(node.first), replace(node.last, sheet=None)
        return with_children(node, [Ref(0, 0)] * len(children(node)))

    nodes = list(distinct_nodes(fill.formula))
    order = {id(node): nth for nth, node in enumerate(nodes)}
    return tuple((label(node), *(order[id(it)] for it in children(node))) for node in nodes)
