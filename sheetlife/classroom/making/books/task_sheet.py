"""The sheet that an exercise book opens on: the steps, each with a live tick and a live hint."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from sheetlife.build.plan import Plan
from sheetlife.classroom.assignment import ENTRY_CELLS, Assignment
from sheetlife.classroom.making.books.probes import COLUMNS, FIRST_COLUMN, HiddenCell, Probes
from sheetlife.classroom.making.gentle import counts_name
from sheetlife.classroom.steps import step_number
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.parsing import parse
from sheetlife.formula.syntax.tree import Constant, Node, Ref, call, fixed, op
from sheetlife.layout import sheet_name
from sheetlife.messages import fill
from sheetlife.templates import wording
from sheetlife.workbook.model import Band, Block, Highlight, SheetPlan, Style

TICK = "✓"
TICK_COL, STEP_COL, HINT_COL = 2, 3, 4
WARNING_ROW, FIRST_STEP_ROW = 4, 6

_WIDTHS = (16, 72, 500, 440, 16)
_STEP_OF_TICK = {"counts": "formula", "first": "formula", "rest": "copies"}
_STATES = {
    "names": ("absent", "wrong"),
    "border": ("empty", "corners", "gaps", "wrong"),
    **dict.fromkeys(("counts", "first", "later"), ("absent", "gaps", "errors", "wrong")),
}
"""The words that each kind of probe may hold while its step is not done. Each has a hint."""

_parsed = lru_cache(maxsize=256)(parse)  # most probes are the same in every book of a class


class Clue(NamedTuple):
    """What to tell the pupil while a probe holds this word."""

    probe: HiddenCell
    word: str
    hint: str


def ticks_of(assignment: Assignment) -> list[str]:
    """In the order of their rows: some of `names`, `border`, `counts`, `first` and `rest`."""
    ticks = [task for task in assignment.tasks if task != "formulas"]
    if "formulas" in assignment.tasks:
        ticks += ["counts", "first", "rest"] if assignment.track == "gentle" else ["first", "rest"]
    return ticks


def task_sheet(assignment: Assignment, plan: Plan) -> SheetPlan:
    """It is protected, so that Find and Replace leaves it alone."""
    look, probes, ticks = plan.look, Probes(assignment, plan), ticks_of(assignment)
    notes = _notes(assignment, look.theme.lang)
    blocks = list(_heading(assignment, plan, probes))
    for row, tick in enumerate(ticks, FIRST_STEP_ROW):
        blocks += _step(row, tick, assignment, plan, probes)
    below = FIRST_STEP_ROW + len(ticks) + 1
    for row, (note, style) in enumerate(notes.items(), below):
        text = look.text(11, wrap=True) if style == "text" else look.text(10, style, wrap=True)
        blocks.append(Block.at(Cell(row, TICK_COL), note, text, span=3))
    for cell, formula, value in probes:
        blocks.append(Block.at(cell, value, look.text(8), formula=_parsed(formula, cell)))
    return SheetPlan(
        name=wording(look.theme.lang, "exercise-book")["task"]["sheet"],
        blocks=blocks,
        widths=[*look.bands(*_WIDTHS), Band(len(COLUMNS), look.unzoomed(60), hidden=True)],
        heights=[
            *look.bands(36, 28, 24, 26, 22),
            *look.bands(44, times=len(ticks)),
            *look.bands(8),
            *look.bands(24, times=len(notes)),
        ],
        page=Area(1, 1, below + len(notes) - 1, FIRST_COLUMN - 1),
        protected=True,
    )


def _heading(assignment: Assignment, plan: Plan, probes: Probes) -> Iterator[Block]:
    look, lang = plan.look, plan.look.theme.lang
    words = wording(lang, "exercise-book")["task"]
    variant = fill(words["variant"], lang, variant=assignment.variant)
    yield Block.at(Cell(1, TICK_COL), look.theme.say("title"), look.heading(16), span=2)
    yield Block.at(Cell(1, HINT_COL), variant, look.text(12, "heading", bold=True, align="right"))
    yield Block.at(Cell(2, TICK_COL), assignment.pupil or None, look.text(14, bold=True), span=3)
    yield Block.at(Cell(3, TICK_COL), words["intro"], look.text(), span=3)

    row = ENTRY_CELLS["start"].row
    changes = [
        Clue(probes.start, "absent", words["no_start"]),
        Clue(probes.start, "wrong", fill(words["start_changed"], lang, row=row)),
        Clue(probes.rule, "wrong", fill(words["rule_changed"], lang, rule=plan.universe.rule)),
    ]
    before, after = words["stray"].split("{cell}")
    stray = fixed(probes.stray.cell)
    warning = call("IF", op(stray, "=", ""), _hint(changes), op(op(before, "&", stray), "&", after))
    red = look.text(11, "deaths", bold=True)
    yield Block.at(Cell(WARNING_ROW, TICK_COL), "", red, formula=warning, span=3)
    for col, column in enumerate(words["columns"], TICK_COL):
        yield Block.at(Cell(FIRST_STEP_ROW - 1, col), column, look.boxed(10, "table"))


def _step(
    row: int, tick: str, assignment: Assignment, plan: Plan, probes: Probes
) -> Iterator[Block]:
    look, lang = plan.look, plan.look.theme.lang
    words = wording(lang, "exercise-book")
    colours, clues = look.theme.colours, _clues(tick, plan, probes)
    phrases = words["steps"] | words["steps"].get(plan.formula, {})
    phrases |= words["steps"].get(assignment.track, {})
    text = fill(
        phrases[tick],
        lang,
        step=step_number(_STEP_OF_TICK.get(tick, tick)),
        area=plan.layout.area,
        last=sheet_name(plan.generations),
    )
    hint = next((clue.hint for clue in clues if clue.probe.value == clue.word), "")

    def boxed(size: float, ink: str) -> Style:
        return look.text(size, ink, outline=colours["lines"], wrap=True, indent=True)

    yield Block.at(
        Cell(row, TICK_COL),
        "" if hint else TICK,
        look.boxed(18, bold=True, number_format="whole"),
        formula=call("IF", op(Ref(0, HINT_COL - TICK_COL), "=", ""), TICK, ""),
        highlight=Highlight("ticked", TICK, colours["births"], ink=colours["dead"]),
    )
    yield Block.at(Cell(row, STEP_COL), text, boxed(11, "text"))
    yield Block.at(Cell(row, HINT_COL), hint, boxed(11, "heading"), formula=_hint(clues))


def _clues(tick: str, plan: Plan, probes: Probes) -> list[Clue]:
    """A step is ticked when none of its clues applies."""
    lang = plan.look.theme.lang
    hints = wording(lang, "exercise-book")["hints"]

    def about(probe: HiddenCell, topic: str, **facts: object) -> list[Clue]:
        filling = facts | {"area": plan.layout.area}
        return [
            Clue(probe, word, fill(hints[topic][word], lang, **filling)) for word in _STATES[topic]
        ]

    if tick == "names":
        groups = [about(probe, "names", name=name) for name, probe in probes.names.items()]
    elif tick == "border":
        # Later sheets that are not made yet will take their border from the one they copy.
        absent = fill(hints["first"]["absent"], lang, sheet="00i")
        groups = [[Clue(probes.borders[0], "absent", absent)]]
        groups += [about(it, "border", sheet=sheet_name(n)) for n, it in enumerate(probes.borders)]
    elif tick == "counts" and probes.counts:
        groups = [about(probes.counts, "counts", sheet=counts_name(0))]
    elif tick == "first":
        groups = [about(probes.boards[1], "first", sheet=sheet_name(1))]
    else:
        waits = hints["rest"]["waits"]
        groups = [[Clue(probes.boards[1], word, waits) for word in _STATES["first"]]]
        groups += [
            about(probe, "later", sheet=sheet_name(number), before=sheet_name(number - 1))
            for number, probe in probes.boards.items()
            if number > 1
        ]
    return [clue for group in groups for clue in group]


def _hint(clues: Sequence[Clue]) -> Node:
    """That of the first clue that applies, or ""."""
    formula: Node = Constant("")
    for probe, word, hint in reversed(clues):
        formula = call("IF", op(fixed(probe.cell), "=", word), hint, formula)
    return formula


def _notes(assignment: Assignment, lang: str) -> dict[str, str]:
    """The lines below the steps, each with its ink."""
    words = wording(lang, "exercise-book")
    notes, last = words["notes"], sheet_name(assignment.generations)
    to_do = (
        [fill(notes["answers"], lang, sheet=words["answers"]["sheet"])]
        if assignment.answered
        else []
    )
    to_do.append(fill(notes["hand_in"], lang, last=last))
    to_know = [notes[assignment.start.universe.edges], notes["ticks"]]
    return dict.fromkeys(to_do, "text") | dict.fromkeys(to_know, "faint_text")
