"""Says how the game has ended, if it has within the book's sheets.

Once any board recurs, all the later ones do, the last included. So the period is the distance
back to the nearest copy of the last board, and the cycle begins with the first board that
comes again one period later. That takes two comparisons a generation.
"""

from collections.abc import Iterator, Mapping
from functools import reduce

import numpy as np

from sheetlife.build.formulas import NPZ, VPZ
from sheetlife.build.overview.codes import Codes
from sheetlife.build.overview.places import Places
from sheetlife.build.plan import Plan
from sheetlife.build.theme import PLACEHOLDER
from sheetlife.formula.addresses import Cell
from sheetlife.formula.tree import Constant, Name, Node, Unary, call, fixed, fixed_range, op
from sheetlife.layout import RULE_NAME
from sheetlife.life.fate import fate_within
from sheetlife.workbook.model import Block, Style


def verdict_blocks(plan: Plan, places: Places, codes: Codes) -> Iterator[Block]:
    last = plan.generations
    # Each heads a column of candidates, and is the least of them, or 0 if there is none.
    period, since = (
        Cell(places.weights_row, places.working_column(n)) for n in ("period", "since")
    )

    periods = {last - n for n in range(last) if np.array_equal(codes[n], codes[last])}
    step = min(periods, default=0)
    starts = {
        n for n in range(last - step + 1) if step and np.array_equal(codes[n], codes[n + step])
    }
    for head, found in (period, periods), (since, starts):
        candidates = places.census._replace(left=head.col, right=head.col)
        least = call("MIN", fixed_range(candidates))
        yield Block.at(head, min(found, default=0), Style(), formula=least)

    final = fixed_range(places.codes_of(last))
    for n, row in enumerate(places.census.rows[:last]):
        board = fixed_range(places.codes_of(n))
        value = last - n if last - n in periods else ""
        formula = call("IF", _same(board, final), last - n, "")
        yield Block.at(Cell(row, period.col), value, Style(), formula=formula)

        in_book = call("AND", op(fixed(period), ">", 0), op(fixed(period), "<=", last - n))
        later = call("INDEX", fixed_range(places.codes), 0, op(fixed(period), "+", n + 1))
        formula = call("IF", in_book, call("IF", _same(board, later), n, ""), "")
        yield Block.at(Cell(row, since.col), n if n in starts else "", Style(), formula=formula)

    look, fate = plan.look, fate_within(plan.universe, plan.boards)
    yield Block.at(places.verdict._replace(col=1), look.theme.say("verdict"), look.text(12))
    began = plan.first_generation + (fate.since or 0)
    words = look.theme.say(fate.kind, since=began, period=fate.period)
    verdict = _verdict(plan, places, fixed(period), fixed(since))
    yield Block.at(places.verdict, words, look.heading(), formula=verdict, span=3)


def _verdict(plan: Plan, places: Places, period: Node, since: Node) -> Node:
    phrases = plan.look.theme.phrases
    populations = places.census_column("population")
    first = fixed(places.census_column("generation").first)
    died = op(op(first, "+", call("MATCH", 0, fixed_range(populations), 0)), "-", 1)
    cycle = {"since": op(first, "+", since), "period": period}
    return call(
        "IF",
        call("AND", op(fixed(populations.last), "=", 0), _emptiness_lasts(plan)),
        _sentence(phrases["extinct"], {"since": died}),
        call(
            "CHOOSE",
            op(call("MIN", period, 2), "+", 1),
            *(_sentence(phrases[kind], cycle) for kind in ("undecided", "stable", "periodic")),
        ),
    )


def _emptiness_lasts(plan: Plan) -> Node:
    """Under a rule with birth on no neighbours, an empty board is not the end."""
    if plan.formula == "table":
        return op(call("INDEX", Name(RULE_NAME), 1, 1), "<>", 1)
    return call("OR", op(NPZ, ">", 0), op(VPZ, "<", 0))


def _same(codes: Node, others: Node) -> Node:
    differences = call("SUMPRODUCT", Unary("-", Unary("-", op(codes, "<>", others))))
    return op(differences, "=", 0)


def _sentence(phrase: str, filling: Mapping[str, Node]) -> Node:
    """A phrase as a formula that joins its words and what fills its placeholders."""
    pieces = PLACEHOLDER.split(phrase)
    parts = [filling[text] if n % 2 else Constant(text) for n, text in enumerate(pieces) if text]
    return reduce(lambda text, part: op(text, "&", part), parts or [Constant("")])
