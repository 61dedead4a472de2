"""The exercise of repairing a formula in which one reference has a slip that pupils make."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

from sheetlife.build.formulas import CELL_FORMULAS
from sheetlife.build.plan import choose_formula
from sheetlife.classroom.exercises.atlas import Atlas, Dice
from sheetlife.classroom.exercises.puzzle import Formula, Key, Puzzle, Reply, Statement
from sheetlife.classroom.making.gentle import count_formula, counts_name, decision_formula
from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import Binary, Call, Node, Range, Ref, walk
from sheetlife.layout import Layout, sheet_name

_SHEETS = range(2, 10)
_PLACES = list(product(range(2, 6), range(2, 9)))
"""Far enough in for a slipped reference to be on the board; near enough for short addresses."""


def repair_formula(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """The book's own formula, as it reads in some cell, with one slip."""
    layout, kind = Layout(atlas.universe), choose_formula(atlas.universe.rule, None)
    return _repairs(
        layout, dice, "text", lambda before: [CELL_FORMULAS[kind](layout, sheet_name(before))]
    )


def repair_count(atlas: Atlas, dice: Dice) -> Iterator[Puzzle]:
    """The gentle track's two formulas, with a slip in the one that counts."""
    layout, kind = Layout(atlas.universe), choose_formula(atlas.universe.rule, None)
    return _repairs(
        layout,
        dice,
        "gentle",
        lambda before: [count_formula(layout, kind, before), decision_formula(kind, before)],
    )


def _repairs(
    layout: Layout, dice: Dice, phrase: str, formulas_after: Callable[[int], list[Node]]
) -> Iterator[Puzzle]:
    """The slip is in the first of the formulas that make a generation from the one before."""
    settings = list(product(_SHEETS, _PLACES))
    for number in dice.permutation(len(settings)):
        generation, place = settings[number]
        cell = layout.address(*place)
        formula, *others = formulas_after(generation - 1)
        slips = _slips(formula, cell, layout.span, too_old=sheet_name(generation - 2))
        slip = list(slips)[dice.integers(len(slips))]
        right, wrong = slips[slip][dice.integers(len(slips[slip]))]
        shown = [Formula(each, cell) for each in (_replaced(formula, right, wrong), *others)]
        sheets = {"sheet": sheet_name(generation), "counts": counts_name(generation - 1)}
        question = Statement(facts={"cell": str(cell), **sheets}, phrase=phrase, formulas=shown)
        pieces = {"right": Formula(right, cell), "wrong": Formula(wrong, cell)}
        key = Key((), Reply(entries=(spell(right, cell),)))
        yield Puzzle((generation, cell), question, Statement(facts=pieces, phrase=slip), key)


def _slips(
    formula: Node, cell: Cell, span: int, too_old: str
) -> dict[str, list[tuple[Node, Node]]]:
    """For each kind of slip, the references that it can befall and what it makes of them."""
    nodes = list(dict.fromkeys(walk(formula)))
    ranges = [node for node in nodes if isinstance(node, Range)]
    sides = [node for node in nodes if isinstance(node, Ref) and node.col]

    def moved(ref: Ref, down: int, right: int) -> Ref:
        return replace(ref, row=ref.row + down, col=ref.col + right * span)

    def pinned(ref: Ref) -> Ref:
        return replace(ref, row=ref.seen_from(cell).row, row_fixed=True)

    slips: dict[str, list[tuple[Node, Node]]] = {
        "shifted": [
            (each, Range(moved(each.first, *way), moved(each.last, *way)))
            for each in ranges
            for way in ((0, -1), (0, 1))
        ],
        "short": [(each, replace(each, last=moved(each.last, 0, -1))) for each in ranges],
        "long": [(each, replace(each, last=moved(each.last, 0, 1))) for each in ranges],
        "dollar": [(each, replace(each, first=pinned(each.first))) for each in ranges],
        "sheet": [
            (each, replace(each, first=replace(each.first, sheet=too_old))) for each in ranges
        ],
        "centre": [(each, replace(each, col=0)) for each in sides],
    }
    return {slip: changes for slip, changes in slips.items() if changes}


def _replaced(node: Node, old: Node, new: Node) -> Node:
    """Everywhere, as it would be in a formula whose sum was copied and pasted."""
    match node:
        case Call(function, arguments):
            return Call(function, tuple(_replaced(each, old, new) for each in arguments))
        case Binary(operator, left, right):
            return Binary(operator, _replaced(left, old, new), _replaced(right, old, new))
    return new if node == old else node
