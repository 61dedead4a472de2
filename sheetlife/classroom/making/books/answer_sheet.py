"""The sheet on which exercises are answered. `classroom/answers.py` says where each cell is."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import ceil

import numpy as np

from sheetlife.build.generations import tiles
from sheetlife.build.look import Look
from sheetlife.classroom import answers
from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.content import Content
from sheetlife.classroom.exercises import EXERCISES
from sheetlife.classroom.exercises.puzzle import Picture, Puzzle
from sheetlife.classroom.making.questions import formula_lines, plain, question_text, words_of
from sheetlife.classroom.phrasing import rule_in_words
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import Value
from sheetlife.layout import Layout
from sheetlife.life import Board
from sheetlife.templates import wording
from sheetlife.workbook.model import Band, Block, SheetPlan, Style

_CELL = 28
_CELLS_ACROSS = 30
_LINE_HEIGHT, _LINE_LENGTH = 19, 100
"""Of wrapped text, whose rows a program does not fit by itself when cells are merged."""

_LABELS = 1
_LEFT = _LABELS + answers.MARGIN


def answer_sheet(assignment: Assignment, puzzles: Mapping[str, Puzzle], look: Look) -> SheetPlan:
    """In the teacher's solution, a right answer is typed in."""
    lang, universe = look.theme.lang, assignment.start.universe
    words, rule = wording(lang, "exercise-book")["answers"], rule_in_words(universe, lang)
    rows = _Rows(assignment, replace(look, cell=look.whole_pixels(_CELL)))
    rows.text(words["title"], look.heading(16), height=36)
    rows.text(words["intro"], look.text(wrap=True))
    clauses = (rule[clause] for clause in ("neighbours", "birth", "survival", "edges"))
    rows.text(plain(" ".join(clauses)), look.text(11, "faint_text", wrap=True))
    for number, name in enumerate(assignment.answered, start=1):
        rows.exercise(number, name, puzzles[name])
    span = universe.grid.period
    column = look.column(rows.look.cell, span)
    return SheetPlan(
        name=words["sheet"],
        blocks=rows.blocks,
        widths=[Band(1, column, hidden=True), *look.bands(16), Band(rows.width, column)],
        heights=rows.heights,
        page=Area(1, _LABELS + 1, len(rows.heights), _LEFT + rows.width - 1),
        pages_tall=None,
        landscape=False,
        cursor=Cell(1, _LABELS + 1),
    )


@dataclass
class _Rows:
    """Adds to the sheet from the top down."""

    assignment: Assignment
    look: Look
    blocks: list[Block] = field(default_factory=list)
    heights: list[Band] = field(default_factory=list)
    """One for each row."""

    @property
    def span(self) -> int:
        return self.assignment.start.universe.grid.period

    @property
    def width(self) -> int:
        return _CELLS_ACROSS * self.span

    def row(self, height: float) -> int:
        self.heights += self.look.bands(height)
        return len(self.heights)

    def text(self, text: str, style: Style, height: float | None = None) -> None:
        height = height or 6 + _LINE_HEIGHT * ceil(len(text) / _LINE_LENGTH)
        self.blocks.append(Block.at(Cell(self.row(height), _LEFT), text, style, span=self.width))

    def exercise(self, number: int, name: str, puzzle: Puzzle) -> None:
        look, lang = self.look, self.look.theme.lang
        words = words_of(name, puzzle, lang)
        words = words | words.get("book", {})
        grid = self.assignment.start.universe.grid
        self.row(14)
        self.text(f"{number}. {words['title']}", look.heading(13), height=28)
        self.text(plain(question_text(words, puzzle, grid, lang)), look.text(wrap=True))
        for line in formula_lines(puzzle, lang, _LINE_LENGTH - 20):
            shaded = look.text(fill=look.theme.colours["table"], indent=line[0] == " ")
            self.text(line.strip(), shaded, height=22)
        if puzzle.key.given:
            self.boards(name, puzzle, words["captions"])
        self.row(8)
        self.entries(name, puzzle, words)
        if EXERCISES[name].has_argument:
            self.text(words["argument"], look.text(wrap=True))
            self.text("", replace(look.boxed(fill="input", wrap=True), align="left"), height=80)

    def boards(self, name: str, puzzle: Puzzle, captions: list[str]) -> None:
        key, look = puzzle.key, self.look
        above = self.row(22)
        label = Cell(above + 1, _LABELS)
        self.heights += [Band(1, look.cell)] * len(key.given[0])
        self.blocks.append(Block.at(label, answers.boards_label(name), look.text(8)))
        layouts = answers.board_layouts(key, self.assignment.start.universe, label)
        typed = [
            it if self.assignment.is_solution else np.zeros_like(it) for it in key.model.boards
        ]
        for number, (layout, board) in enumerate(zip(layouts, [*key.given, *typed], strict=True)):
            corner, across = layout.address(0, 0), (board.shape[1] + 1) * self.span
            faint = look.text(10, "faint_text")
            self.blocks.append(
                Block.at(Cell(above, corner.col), captions[number], faint, span=across)
            )
            if puzzle.question.pictures[0].lettered:
                self.lettered(layout, puzzle.question.pictures[0])
            else:
                self.board(layout, board, is_given=number < len(key.given))

    def board(self, layout: Layout, board: Board, is_given: bool) -> None:
        style = self.look.tile("dead" if is_given else "input", ink="text")
        self.blocks += (
            tiles(layout, part, board, values=(None, 1), style=style, highlight=self.look.alive)
            for part in layout.inside()
        )

    def lettered(self, layout: Layout, picture: Picture) -> None:
        alphabet = wording(self.look.theme.lang, "handout")["page"]["letters"]
        letters = dict(zip(picture.lettered, alphabet, strict=False))
        dead, alive = self.look.tile("dead", ink="text"), self.look.tile("alive", ink="dead")
        for row, col in np.ndindex(picture.board.shape):
            style = replace(alive if picture.board[row, col] else dead, bold=True)
            cell = layout.address(row, col)
            self.blocks.append(Block.at(cell, letters.get((row, col)), style, span=self.span))

    def entries(self, name: str, puzzle: Puzzle, words: Content) -> None:
        look, models = self.look, puzzle.key.model.entries
        for number, (model, asked) in enumerate(zip(models, words.get("entries", ()), strict=True)):
            label, is_text = Cell(self.row(26), _LABELS), isinstance(model, str)
            cell, box = answers.entry_cell(label), (6 if is_text else 3) * self.span
            style = look.boxed(12, "input")
            typed: Value = model if self.assignment.is_solution else None
            beside = cell._replace(col=cell.col + box)
            self.blocks += [
                Block.at(label, answers.entry_label(name, number), look.text(8)),
                Block.at(cell, typed, style, span=box),
                Block.at(beside, asked, look.text(indent=True), span=self.width - box),
            ]
