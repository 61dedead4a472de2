"""Says how the game has ended, if it has within the book's sheets.

Once any board recurs, all the later ones do, the last included. So the period is the distance
back to the nearest copy of the last board, and the cycle begins with the first board that
comes again one period later. That takes two comparisons a generation.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sheetlife.build.formulas import NPZ, VPZ, sentence
from sheetlife.build.overview.codes import Codes, copy_of_codes
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.tree import Name, Node, Unary, call, fixed, fixed_range, op
from sheetlife.layout import RULE_NAME
from sheetlife.layout.overview import OverviewLayout, column
from sheetlife.life.fate import fate_within
from sheetlife.workbook.model import Block, Style


def verdict_blocks(plan: Plan, places: OverviewLayout, codes: Codes) -> Iterator[Block]:
    """The verdict, and the hidden cells that find it."""
    period = Cell(places.weights_row, places.working_column("period"))
    since = Cell(places.weights_row, places.working_column("since"))
    last = plan.generations

    final = fixed_range(column(places.codes, last))
    periods = [
        _Candidate(last - n, _same(places, n, final), np.array_equal(codes[n], codes[last]))
        for n in range(last)
    ]
    yield from _least(periods, period, places)

    step = _least_value(periods)
    starts = []
    for n in range(last):
        later, later_codes = column(places.later_codes, n), codes[min(n + step, last)]
        position = call("MIN", op(fixed(period), "+", n + 1), last + 1)
        yield copy_of_codes(places, later, position, later_codes)
        recurs = _same(places, n, fixed_range(later))
        starts.append(_Candidate(n, recurs, np.array_equal(codes[n], later_codes)))
    yield from _least(starts, since, places)

    look, fate = plan.look, fate_within(plan.universe, plan.boards)
    yield Block.at(places.verdict._replace(col=1), look.theme.say("verdict"), look.text(12))
    began = plan.first_generation + (fate.since or 0)
    words = look.theme.say(fate.kind, since=began, period=fate.period)
    verdict = _verdict(plan, places, fixed(period), fixed(since))
    yield Block.at(places.verdict, words, look.heading(), formula=verdict, span=3)


class _Candidate(NamedTuple):
    number: int
    test: Node
    passes: bool
    """As the book is built."""


def _least(candidates: list[_Candidate], head: Cell, places: OverviewLayout) -> Iterator[Block]:
    """A column of the numbers that pass their tests, headed by the least of them, or by 0."""
    area = places.counts._replace(left=head.col, right=head.col)
    yield Block.at(head, _least_value(candidates), Style(), formula=call("MIN", fixed_range(area)))
    for row, (number, test, passes) in enumerate(candidates, start=area.top):
        formula = call("IF", test, number, "")
        yield Block.at(Cell(row, head.col), number if passes else "", Style(), formula=formula)


def _least_value(candidates: list[_Candidate]) -> int:
    return min((candidate.number for candidate in candidates if candidate.passes), default=0)


def _verdict(plan: Plan, places: OverviewLayout, period: Node, since: Node) -> Node:
    phrases = plan.look.theme.phrases
    populations = places.counts_column("population")
    first = fixed(places.counts_column("generation").first)
    died = op(op(first, "+", call("MATCH", 0, fixed_range(populations), 0)), "-", 1)
    cycle = {"since": op(first, "+", since), "period": period}
    return call(
        "IF",
        call("AND", op(fixed(populations.last), "=", 0), _emptiness_lasts(plan)),
        sentence(phrases["extinct"], since=died),
        call(
            "CHOOSE",
            op(call("MIN", period, 2), "+", 1),
            *(sentence(phrases[kind], **cycle) for kind in ("undecided", "stable", "periodic")),
        ),
    )


def _emptiness_lasts(plan: Plan) -> Node:
    """Under a rule with birth on no neighbours, an empty board is not the end."""
    if plan.has_table:
        return op(call("INDEX", Name(RULE_NAME), 1, 1), "<>", 1)
    return call("OR", op(NPZ, ">", 0), op(VPZ, "<", 0))


def _same(places: OverviewLayout, generation: int, others: Node) -> Node:
    codes = fixed_range(column(places.codes, generation))
    differences = call("SUMPRODUCT", Unary("-", Unary("-", op(codes, "<>", others))))
    return op(differences, "=", 0)
