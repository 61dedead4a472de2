"""The sheet `settings`: the rule, how to play, and the record of what the book is."""

from collections.abc import Iterator

from sheetlife.build.formulas import is_born, survives
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import Constant, Node, Range, Ref, fixed, fixed_range, op
from sheetlife.layout import (
    BOUND_CELLS,
    CHANGES,
    CHANGES_CELL,
    FORMAT_VERSION,
    RECORD_CELLS,
    RULE_NAME,
    SETTINGS,
    Record,
    rule_table,
    sheet_name,
)
from sheetlife.life import CONWAY
from sheetlife.workbook.model import Block, SheetPlan, WholeNumbers

_HELP_ROW = 13
"""The first row below the rule's table."""

_LAST_ROW = max(cell.row for cell in RECORD_CELLS.values())


def settings_sheet(plan: Plan) -> SheetPlan:
    """The same cells in every kind of book."""
    look = plan.look
    title = Block.at(Cell(1, 1), look.theme.say("title"), look.heading(16))
    blocks = [title, *_bounds(plan), *_help(plan), *_record(plan)]
    if plan.has_table:
        blocks += _table(plan)
    if _has_switch(plan):
        blocks += _switch(plan)
    return SheetPlan(
        name=SETTINGS,
        blocks=blocks,
        widths=look.bands(90, 90, 540, 20, 110, 110, 110),
        heights=[
            *look.bands(36, 38 if plan.has_table else 24),
            *look.bands(21, times=_HELP_ROW - 3),
            *look.bands(28, 42, 24, 42, *((60, 60) if plan.endless else (42, 14)), 28),
            *look.bands(20, times=len(RECORD_CELLS)),
        ],
        page=Area(1, 1, _LAST_ROW, max(block.bounds.right for block in blocks)),
        cursor=BOUND_CELLS["NGV"],
    )


def defined_names(plan: Plan) -> dict[str, Ref | Range]:
    """The four bounds, and the rule's table and the switch where the book has them."""
    names: dict[str, Ref | Range] = {
        name: fixed(cell, SETTINGS) for name, cell in BOUND_CELLS.items()
    }
    if plan.has_table:
        names[RULE_NAME] = fixed_range(rule_table(plan.universe.grid), SETTINGS)
    if _has_switch(plan):
        names[CHANGES] = fixed(CHANGES_CELL, SETTINGS)
    return names


def _bounds(plan: Plan) -> Iterator[Block]:
    look, say = plan.look, plan.look.theme.say
    bounds, most = plan.universe.rule.bounds, plan.universe.grid.degree
    counts = WholeNumbers(Constant(0), Constant(most), say("only_counts", most=most))
    ink = "text" if bounds else "faint_text"
    box = look.boxed(13, "input" if bounds else "table", ink=ink, bold=True)
    for (name, cell), value in zip(BOUND_CELLS.items(), bounds or CONWAY.bounds or (), strict=True):
        yield Block.at(cell._replace(col=1), name, look.text(13, ink, bold=True))
        yield Block.at(cell, value, box, accepts=counts)
        meaning = say(name if bounds else "unused")
        yield Block.at(cell._replace(col=3), meaning, look.text(12, ink, indent=True))


def _has_switch(plan: Plan) -> bool:
    return plan.hints and not plan.endless


def _switch(plan: Plan) -> Iterator[Block]:
    """For births and deaths in colour, with a key to the two colours under it."""
    look, say, row = plan.look, plan.look.theme.say, CHANGES_CELL.row
    on_or_off = WholeNumbers(Constant(0), Constant(1), say("only_changes"))
    yield Block.at(Cell(row, 1), say("changes"), look.text(13, bold=True))
    yield Block.at(CHANGES_CELL, 0, look.boxed(13, "input", bold=True), accepts=on_or_off)
    yield Block.at(Cell(row, 3), say("CHANGES"), look.text(12, indent=True))
    for col, colour in enumerate(("born", "died"), start=1):
        yield Block.at(Cell(row + 1, col), say(colour), look.boxed(10, colour))


def _table(plan: Plan) -> Iterator[Block]:
    look, say = plan.look, plan.look.theme.say
    rule, table = plan.universe.rule, rule_table(plan.universe.grid)
    sum_col, sums = table.left - 1, range(len(table.rows))
    yield Block.at(Cell(table.top - 2, sum_col), say("table"), look.heading())
    for col, heading in enumerate(("table_sum", "table_dead", "table_alive"), start=sum_col):
        yield Block.at(Cell(table.top - 1, col), say(heading), look.boxed(10, "table", wrap=True))
    labels = table._replace(left=sum_col, right=sum_col)
    yield Block.listing(labels, sums, style=look.boxed(11, "table"))

    total = Ref(0, sum_col, col_fixed=True)
    by_bounds = {False: is_born(total), True: survives(op(total, "-", 1))}
    only_ones = WholeNumbers(Constant(0), Constant(1), say("only_ones"))
    for alive, col in zip((False, True), table.cols, strict=True):
        for row, count in zip(table.rows, sums, strict=True):
            lives = rule.lives(alive, count - alive)
            value = 1 if lives else ""
            if rule.bounds:
                yield Block.at(Cell(row, col), value, look.boxed(), formula=by_bounds[alive])
            else:
                # A cell cannot keep a typed "", and an empty one would be looked up as 0.
                empty_text: Node | None = None if lives else Constant("")
                box = look.boxed(fill="input")
                yield Block.at(Cell(row, col), value, box, formula=empty_text, accepts=only_ones)


def _help(plan: Plan) -> Iterator[Block]:
    look = plan.look
    lines = _how_to_play(plan) if plan.instructions is None else plan.instructions
    if lines:
        yield Block.at(Cell(_HELP_ROW, 1), look.theme.say("how_to_play"), look.heading())
    for row, line in enumerate(lines, _HELP_ROW + 1):
        yield Block.at(Cell(row, 1), line, look.text(wrap=True), span=3)


def _how_to_play(plan: Plan) -> list[str]:
    area, by_bounds = plan.layout.area, plan.universe.rule.bounds
    if plan.endless:
        change = "change_bounds_now" if by_bounds else "change_table"
        phrases = ["draw_and_play", change, "every_recalculation", "circular", "other_books"]
    else:
        change = "change_bounds" if by_bounds else "change_table"
        # No rectangle holds all the bricks and none of the border, so they cannot be pasted.
        paste = "paste_values" if plan.shows_headers else "paste_board"
        go_on = paste if plan.layout.span == 1 else "advance"
        phrases = ["draw", change, plan.universe.edges, go_on]
    filling = {"last": sheet_name(plan.generations), "area": area, "corner": area.first}
    return [plan.look.theme.say(phrase, **filling) for phrase in phrases]


def _record(plan: Plan) -> Iterator[Block]:
    look, say, universe = plan.look, plan.look.theme.say, plan.universe
    record = Record(
        format=FORMAT_VERSION if plan.endless else 1,
        rows=universe.rows,
        cols=universe.cols,
        edges=universe.edges,
        grid=universe.grid.name,
        generation=plan.first_generation,
        language=look.theme.lang,
    )
    yield Block.at(Cell(RECORD_CELLS["format"].row - 1, 1), say("record"), look.heading())
    for field, value in record._asdict().items():
        cell = RECORD_CELLS[field]
        yield Block.at(cell._replace(col=1), field, look.text(10, "faint_text"))
        yield Block.at(cell, value, look.boxed(10, ink="faint_text"))
        is_on_start = plan.endless and field == "generation"
        meaning = say("record_start" if is_on_start else f"record_{field}")
        yield Block.at(cell._replace(col=3), meaning, look.text(10, "faint_text", indent=True))
