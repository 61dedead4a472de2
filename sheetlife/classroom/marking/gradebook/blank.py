"""Lays out a gradebook with no points in it: the class, the formulas and the scale."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.marking.gradebook import memory, styles
from sheetlife.classroom.marking.gradebook.columns import (
    MISTAKES,
    STRAYS,
    name_of,
    name_of_most,
    numbered_title,
)
from sheetlife.classroom.marking.gradebook.grades import GRADES, LEAST, Grades
from sheetlife.classroom.rubric import grade_scale
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import Range, Ref, Value, fixed, fixed_range
from sheetlife.templates import wording
from sheetlife.workbook.model import Band, Block, SheetPlan, Workbook

_SCALE = Area(2, 1, 13, 2)
"""With room for a school that has twelve grades."""

_PAPER, _MOST, _HELP = 4, 5, 7
"""The other columns of the scale's sheet."""

_LISTED = 30
"""Rows that are made ready on a list's sheet. It may grow past them."""


def blank_gradebook(lesson: Lesson, lang: str) -> Workbook:
    """Its formulas store nothing yet."""
    words, grades = wording(lang, "marking")["gradebook"], Grades(lesson, lang)
    sheets = [
        grades.sheet(),
        _list_sheet("mistakes", MISTAKES, (290, 80, 350, 520), lang),
        _scale_sheet(lesson, lang),
        _list_sheet("strays", STRAYS, (380, 760), lang),
        SheetPlan(memory.SHEET, [], [], [], Area(1, 1, 1, 1), hidden=True),
    ]
    names = dict(_names(grades, words["sheets"]))
    return Workbook(words["title"], sheets, sheets[0].name, names=names)


def _names(grades: Grades, sheets: Mapping[str, str]) -> Iterator[tuple[str, Ref | Range]]:
    for sheet, columns in ("grades", grades.columns), ("mistakes", MISTAKES), ("strays", STRAYS):
        for col, column in enumerate(columns, start=1):
            yield name_of(column), fixed_range(Area(1, col, 2, col), sheets[sheet])
    yield LEAST, fixed_range(_SCALE._replace(right=_SCALE.left), sheets["scale"])
    yield GRADES, fixed_range(_SCALE._replace(left=_SCALE.right), sheets["scale"])
    for row, item in enumerate((it for it in grades.lesson.rubric if it.by_hand), start=2):
        yield name_of_most(item.key), fixed(Cell(row, _MOST), sheets["scale"])


def _list_sheet(key: str, columns: Sequence[str], widths: Sequence[int], lang: str) -> SheetPlan:
    words = wording(lang, "marking")["gradebook"]
    blocks = []
    for col, column in enumerate(columns, start=1):
        heading = styles.HEADING if column == "how_many" else styles.TEXT_HEADING
        style = replace(styles.PLAIN, align=heading.align, indent=heading.indent, wrap=True)
        blocks.append(Block.at(Cell(1, col), words["columns"][column], heading))
        blocks.append(Block(range(2, 2 + _LISTED), range(col, col + 1), style=style))
    return SheetPlan(
        name=words["sheets"][key],
        blocks=blocks,
        widths=[Band(1, width) for width in widths],
        heights=[Band(1, 30), Band(_LISTED, 36)],
        page=Area(1, 1, 1 + _LISTED, len(columns)),
        pages_tall=None,
        frozen=Cell(2, 1),
    )


def _scale_sheet(lesson: Lesson, lang: str) -> SheetPlan:
    words = wording(lang, "marking")["gradebook"]
    scale: list[Value] = [entry for row in grade_scale(lang) for entry in row]
    scale += [None] * (2 * len(_SCALE.rows) - len(scale))
    line = replace(styles.PLAIN, wrap=True)
    blocks = [
        Block.at(Cell(1, _SCALE.left), words["columns"]["least"], styles.HEADING),
        Block.at(Cell(1, _SCALE.right), words["columns"]["grade"], styles.HEADING),
        Block.listing(_SCALE, scale, style=styles.INPUT),
        *_paper(lesson, lang),
        Block.at(Cell(1, _HELP), words["help_title"], styles.TITLE),
        *(Block.at(Cell(row, _HELP), it, line) for row, it in enumerate(words["help"], start=2)),
    ]
    return SheetPlan(
        name=words["sheets"]["scale"],
        blocks=blocks,
        widths=[Band(2, 90), *(Band(1, width) for width in (24, 200, 100, 24, 640))],
        heights=[Band(1 + len(_SCALE.rows), 34)],
        page=Area(1, 1, _SCALE.bottom, _HELP),
        cursor=_SCALE.first,
    )


def _paper(lesson: Lesson, lang: str) -> Iterator[Block]:
    headings = wording(lang, "marking")["gradebook"]["columns"]
    items = [item for item in lesson.rubric if item.by_hand]
    if items:
        yield Block.at(Cell(1, _PAPER), headings["paper"], styles.TEXT_HEADING)
        yield Block.at(Cell(1, _MOST), headings["most"], styles.HEADING)
    for row, item in enumerate(items, start=2):
        yield Block.at(Cell(row, _PAPER), numbered_title(item, lesson, lang), styles.NAME)
        yield Block.at(Cell(row, _MOST), item.out_of, styles.INPUT)
