"""Remembers what has been proved. Most sheets are copies of the one before, and most of a class's
right formulas are the same."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import replace
from hashlib import blake2b
from threading import Lock

import numpy as np

from sheetlife.check.claims import Claim
from sheetlife.check.proof.prover import Outcome, fills_at, prove
from sheetlife.check.proof.terms import Terms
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
    terms = Terms(book, claim)
    fills = fills_at(terms.book.sheet(claim.after.sheet), *claim.cells)
    total = sum((_proved_or_recalled(terms, fill) for fill in fills), Outcome())
    if total.failures and total.right and not total.passes:  # a diagnosis needs some that pass
        return sum((prove(terms, fill) for fill in fills), Outcome())
    return total


def _proved_or_recalled(terms: Terms, fill: Fill) -> Outcome:
    form, calculation = _portable_form(terms, fill), terms.book.calculation
    with _lock:
        if (form, None) in _proved:
            return _proved[form, None]
        if (form, calculation.dialect) in _proved:
            return _proved[form, calculation.formulas.ask_dialect()]
    outcome = prove(terms, fill)
    if form and outcome.right == len(fill.rows):
        with _lock:
            dialect = calculation.dialect if calculation.formulas.met_difference else None
            _proved[form, dialect] = replace(outcome, passes=[])
            if len(_proved) > _MOST_REMEMBERED:
                _proved.popitem(last=False)
    return outcome


def _portable_form(terms: Terms, fill: Fill) -> Hashable | None:
    """All that a proof depends on, without the board's sheet; None if it may depend on more."""
    book, needs = terms.book, terms.book.needs(fill)
    if not needs.is_local or needs.reads_unnamed or needs.unknown_names or book.assumed(fill):
        return None
    digest = blake2b(fill.rows.tobytes() + fill.cols.tobytes() + terms.truth.tobytes())
    for read in needs.reads:
        if _lies_on_the_board(terms, read, fill):
            continue
        area = read.reach(fill.rows, fill.cols)
        if np.prod(area.shape) > _LARGEST_TABLE or terms.depends_on_a_board(read, fill):
            return None
        for calculation in terms.calculations:
            values, failed = calculation.attempt(read.sheet, *area.grid)
            digest.update(values.kind.tobytes() + values.number.tobytes() + failed.tobytes())
    marks = tuple(terms.dead), terms.alive, terms.claim.after.notation
    places = terms.area, terms.frame_digest, terms.claim.has_border, tuple(terms.offsets)
    options = book.book.dates_from_1904, book.book.matching
    return _tree(terms, fill), digest.digest(), exact(marks), places, options


def _lies_on_the_board(terms: Terms, read: Read, fill: Fill) -> bool:
    """Or on cells around it that are empty, and so the same in every book."""
    reach = read.reach(fill.rows, fill.cols)
    if read.sheet != terms.sheet or not all(map(terms.area.holds, (reach.first, reach.last))):
        return False
    around = np.nonzero(terms.is_border) + np.array(terms.area.first)[:, None]
    return terms.claim.has_border or bool(terms.book.sheet(read.sheet).is_blank(*around).all())


def _tree(terms: Terms, fill: Fill) -> Hashable:
    def label(node: Node) -> Hashable:
        if isinstance(node, Ref):
            sheet = terms.book.book.find(node.sheet or fill.sheet)
            role = "missing" if sheet is None else "board" if sheet == terms.sheet else f"{sheet}!"
            return replace(node, sheet=role)
        if isinstance(node, Range):
            return label(node.first), replace(node.last, sheet=None)
        return with_children(node, [Ref(0, 0)] * len(children(node)))

    nodes = list(distinct_nodes(fill.formula))
    order = {id(node): nth for nth, node in enumerate(nodes)}
    return tuple((label(node), *(order[id(it)] for it in children(node))) for node in nodes)
