"""Exercise books: a built workbook with the pupil's part taken out, and the assignment put in."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from sheetlife.build import lay_out
from sheetlife.build.generations import tiles
from sheetlife.build.look import Look
from sheetlife.build.plan import Plan, choose_formula
from sheetlife.build.theme import load_theme
from sheetlife.classroom.assignment import ENTRY_CELLS, HEADING_ROW, Assignment, written
from sheetlife.classroom.exercises.puzzle import Puzzle
from sheetlife.classroom.making.books.answer_sheet import answer_sheet
from sheetlife.classroom.making.books.task_sheet import task_sheet
from sheetlife.classroom.making.gentle import counts_name, made_gentle
from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.parsing import parse
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.layout import BOUND_CELLS, SETTINGS, Subgrid, generation_of, sheet_name
from sheetlife.life import Colony
from sheetlife.messages import fill
from sheetlife.templates import wording
from sheetlife.workbook.model import Block, Condition, SheetPlan, Workbook

_NUMBERS = ("variant", "generations", "number")
_START = sheet_name(0)

_ALIVE_OR_DEAD = parse('IFERROR(OR(B2=1,B2=0,B2=""),TRUE)', Cell(2, 2))
"""Pupils copy the start to make the next sheet, so it must let any result of a formula by."""


def exercise_book(
    assignment: Assignment, lang: str, puzzles: Mapping[str, Puzzle] | None = None
) -> Workbook:
    """With the work left undone, unless the assignment is the teacher's solution.

    `puzzles` are needed for the exercises that are answered in the book.
    """
    start, universe = assignment.start, assignment.start.universe
    plan = Plan(
        start,
        assignment.generations,
        choose_formula(universe.rule, None),
        Look.fitting(universe, load_theme(lang=lang)),
        hints=False,
        instructions=_instructions(assignment, lang),
    )
    book = _with_hint(_game(assignment, plan), plan)
    own = [task_sheet(assignment, plan)]
    if assignment.answered and puzzles:
        own.append(answer_sheet(assignment, puzzles, plan.look))
    settings, *others = book.sheets
    # They come last, since the layout promises that `settings` and `00i` come first.
    sheets = [_with_record(settings, assignment, plan.look), *others, *own]
    return replace(book, sheets=sheets, opens_on=own[0].name)


def _game(assignment: Assignment, plan: Plan) -> Workbook:
    """`settings` and the generations, as far as they are ready."""

    def laid_out(plan: Plan) -> Workbook:
        book = lay_out(plan, overview=False)
        return made_gentle(book, plan) if assignment.track == "gentle" else book

    book, left = laid_out(plan), () if assignment.is_solution else assignment.tasks
    if "border" in left:  # the formulas store what they give while the border is empty
        boxed = Colony(replace(plan.universe, edges="dead"), plan.start.board)
        _, *generations = laid_out(replace(plan, start=boxed)).sheets
        book = _ready_to_fill(replace(book, sheets=[book.sheets[0], *generations]), plan.look)
    if "names" in left:
        book = _without_names(book, plan)
    return _without_formulas(book) if "formulas" in left else book


def _ready_to_fill(book: Workbook, look: Look) -> Workbook:
    def changed(block: Block) -> Block:
        if block.style != look.tile("border"):
            return block
        style = look.tile("border", ink="faint_text")
        return replace(block, style=style, highlight=look.alive_in_border)

    return _each_block(book, changed, lambda name: generation_of(name) is not None)


def _without_names(book: Workbook, plan: Plan) -> Workbook:
    """Every formula that depends on a name then fails, and shows it."""

    def failing(block: Block) -> Block:
        if block.formula is None:
            return block
        style = replace(block.style, ink=plan.look.theme.colours["faint_text"])
        return replace(block, values=(ErrorValue.NAME,), picks=None, style=style)

    unused = {} if plan.universe.rule.bounds else {name: book.names[name] for name in BOUND_CELLS}
    book = _each_block(book, failing, lambda name: name not in (SETTINGS, _START, counts_name(0)))
    return replace(book, names=unused)


def _without_formulas(book: Workbook) -> Workbook:
    """The gentle track keeps its first sheet of counts, empty."""
    first_counts = counts_name(0)
    kept = [sheet for sheet in book.sheets if sheet.name in (SETTINGS, _START, first_counts)]
    return _each_block(
        replace(book, sheets=kept),
        lambda block: replace(block, formula=None, values=(None,), picks=None),
        lambda name: name == first_counts,
    )


def _with_hint(book: Workbook, plan: Plan) -> Workbook:
    """For a pupil who types "x" on the start.

    Calc 7.4 lets no formula pass a validation. So the first cell, in whose copy the formula is
    typed, has none, and the cursor is put elsewhere. The task sheet watches that cell too.
    """
    hint = Condition(_ALIVE_OR_DEAD, wording(plan.look.theme.lang, "exercise-book")["only_ones"])
    layout, (rows, cols) = plan.layout, plan.universe.shape
    settings, start, *later = book.sheets
    board = next(block for block in start.blocks if block.accepts)
    parts: dict[Subgrid, Condition | None] = {Subgrid(range(1), range(1)): None}
    for down, across in (range(1), range(1, cols)), (range(1, rows), range(cols)):
        parts |= dict.fromkeys(layout.subgrids(down, across), hint)
    alike = {"values": board.values, "style": board.style, "highlight": board.highlight}
    blocks = [tiles(layout, it, plan.start.board, accepts=parts[it], **alike) for it in parts]
    blocks += (block for block in start.blocks if not block.accepts)
    start = replace(start, blocks=blocks, cursor=layout.address(1, 1))
    return replace(book, sheets=[settings, start, *later])


def _each_block(
    book: Workbook, change: Callable[[Block], Block], is_meant: Callable[[str], bool]
) -> Workbook:
    sheets = [
        replace(sheet, blocks=list(map(change, sheet.blocks))) if is_meant(sheet.name) else sheet
        for sheet in book.sheets
    ]
    return replace(book, sheets=sheets)


def _instructions(assignment: Assignment, lang: str) -> list[str]:
    """For `settings`, which in a built book invites changes that would cost a pupil points."""
    words, universe = wording(lang, "exercise-book"), assignment.start.universe
    rule = "bounds" if universe.rule.bounds else "table"
    border = "fill_border" if "border" in assignment.tasks else universe.edges
    lines = ["see_task", f"name_{rule}" if "names" in assignment.tasks else f"keep_{rule}"]
    lines += [border, "keep_start"]
    return [fill(words["settings"][line], lang, sheet=words["task"]["sheet"]) for line in lines]


def _with_record(settings: SheetPlan, assignment: Assignment, look: Look) -> SheetPlan:
    gap = HEADING_ROW - 1 - sum(band.length for band in settings.heights)
    heights = [*look.bands(14, times=gap), *look.bands(28), *look.bands(20, times=len(ENTRY_CELLS))]
    record = list(_record(assignment, look))
    return replace(
        settings,
        blocks=[*settings.blocks, *record],
        heights=[*settings.heights, *heights],
        page=settings.page._replace(bottom=record[-1].bounds.bottom),
    )


def _record(assignment: Assignment, look: Look) -> Iterator[Block]:
    heading = wording(look.theme.lang, "exercise-book")["settings"]["record"]
    faint = look.text(10, "faint_text")
    yield Block.at(Cell(HEADING_ROW, 1), heading, look.heading())
    for field, text in written(assignment.entries).items():
        cell = ENTRY_CELLS[field]
        yield Block.at(cell._replace(col=1), field, faint)
        yield Block.at(cell, int(text) if field in _NUMBERS else text or None, faint, span=2)
