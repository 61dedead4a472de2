"""Each generation's population, births and deaths, as a table and as a chart."""

from collections.abc import Iterator
from itertools import pairwise

from sheetlife.build.overview.codes import of_boards
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.tree import Constant, Node, Range, Ref, call, fixed, fixed_range, op
from sheetlife.layout import RECORD_CELLS, SETTINGS, sheet_name
from sheetlife.layout.overview import COUNTS_COLUMNS, OverviewLayout
from sheetlife.workbook.model import Block, Chart, Series


def counts_blocks(plan: Plan, places: OverviewLayout) -> Iterator[Block]:
    """The table, with its headings."""
    look, counts = plan.look, _counts(plan)
    for name, col in COUNTS_COLUMNS.items():
        heading = look.boxed(10, "table", bold=True)
        yield Block.at(Cell(places.counts.top - 1, col), look.theme.say(name), heading)
    style = look.boxed(10)
    for generation, row in enumerate(places.counts.rows):
        yield Block.at(Cell(row, COUNTS_COLUMNS["sheet"]), sheet_name(generation), style)
        for name, formula in _formulas(plan, places, generation).items():
            cell = Cell(row, COUNTS_COLUMNS[name])
            yield Block.at(cell, counts[name][generation], style, formula=formula)


def counts_chart(plan: Plan, places: OverviewLayout, width: float, height: float) -> Chart:
    """Of the table's three counts."""
    look, theme = plan.look, plan.look.theme
    across, population, births, deaths = (
        Series(theme.say(name), places.counts_column(name), counts, theme.colours.get(name, ""))
        for name, counts in _counts(plan).items()
    )
    return Chart(
        corner=Cell(places.player.area.top, 1),
        width=width,
        height=height,
        font_size=look.unzoomed(9),
        line_width=look.unzoomed(2),
        grid_colour=theme.colours["table"],
        across=across,
        lines=[population, births, deaths._replace(dashed=True)],
    )


def _counts(plan: Plan) -> dict[str, list[int]]:
    steps = list(pairwise(plan.boards))
    return {
        "generation": [plan.first_generation + n for n in range(plan.generations + 1)],
        "population": [int(board.sum()) for board in plan.boards],
        "births": [0, *(int((after & ~before).sum()) for before, after in steps)],
        "deaths": [0, *(int((before & ~after).sum()) for before, after in steps)],
    }


def _formulas(plan: Plan, places: OverviewLayout, generation: int) -> dict[str, Node]:
    now = _board(plan, generation)
    formulas: dict[str, Node] = {
        "generation": fixed(RECORD_CELLS["generation"], SETTINGS),
        "population": of_boards(plan, places, call("SUM", now)),
        "births": Constant(0),
        "deaths": Constant(0),
    }
    if generation:
        born = op(op(now, "=", 1), "*", op(_board(plan, generation - 1), "<>", 1))
        population_before, population, births = Ref(-1, -2), Ref(0, -2), Ref(0, -1)
        formulas |= {
            "generation": op(Ref(-1, 0), "+", 1),
            "births": of_boards(plan, places, call("SUMPRODUCT", born)),
            "deaths": op(op(population_before, "+", births), "-", population),
        }
    return formulas


def _board(plan: Plan, generation: int) -> Range:
    return fixed_range(plan.layout.values_area, sheet_name(generation))
