"""Remembers what has been proved. Most sheets are copies of the one before, and most of a class's
right formulas are the same."""

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import replace
from hashlib import blake2b
from threading import Lock

import numpy as np

from sheetlife.check.proof.premises import OFF_BOARD, Premises, Specification
from sheetlife.check.proof.prover import Outcome, prove
from sheetlife.check.unfolding import Read
from sheetlife.check.unfolding.reads import distinct_nodes
from sheetlife.formula.book import Fill
from sheetlife.formula.syntax.tree import Node, Range, Ref, children, exact, with_children

_MOST_REMEMBERED = 500
_LARGEST_TABLE = 100

_proved: OrderedDict[Hashable, Outcome] = OrderedDict()
"""Holds nothing of any workbook but the key."""
_lock = Lock()


def prove_or_recall(premises: Premises, specification: Specification, fills: list[Fill]) -> Outcome:
    """As `prove`, for a frame whose border is known."""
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
        for choice in premises.choices:
            values, failed = choice.calculation.attempt(read.sheet, *area.grid)
            digest.update(values.kind.tobytes() + values.number.tobytes() + failed.tobytes())
    frames = premises.frame.digest, specification.frame.digest
    terms = (
        tuple(premises.dead),
        premises.alive,
        tuple(specification.offsets),
        specification.notation,
    )
    return _tree(premises, fill), digest.digest(), frames, exact(terms), book.book.dates_from_1904


def _lies_on_the_board(premises: Premises, read: Read, fill: Fill) -> bool:
    reach = read.reach(fill.rows, fill.cols)
    corners = np.array([reach.top, reach.bottom]), np.array([reach.left, reach.right])
    return bool((premises.identities(read.sheet, *corners)[0] != OFF_BOARD).all())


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
