"""Lays out the sheet of grades: a plain table with one row of headings, which can be sorted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.marking.gradebook import styles
from sheetlife.classroom.marking.gradebook.columns import (
    COMPUTED,
    WHO,
    checked_columns,
    name_of_most,
    numbered_title,
)
from sheetlife.classroom.rubric import Item
from sheetlife.formula.addresses import Area, Cell, column_letters
from sheetlife.formula.syntax.parsing import parse
from sheetlife.formula.syntax.tree import Binary, Constant, Name, Node, Value
from sheetlife.templates import wording
from sheetlife.workbook.model import Band, Block, Condition, Highlight, SheetPlan

LEAST, GRADES = "scale_per_cent", "scale_grade"
"""The names of the scale's two columns."""

_FIRST_PUPIL = 2
_WIDTHS = {"number": 34, "variant": 66, "status": 116, "total": 54, "out_of": 54, "grade": 62}
_WIDTHS |= {"comment": 170, "notes": 620}
_TASK_WIDTH = 92


@dataclass(frozen=True)
class Grades:
    """The sheet for one lesson."""

    lesson: Lesson
    lang: str

    @cached_property
    def columns(self) -> list[str]:
        """The outcome comes first, so that it is seen without scrolling."""
        is_shared = any(each.variant != each.number for each in self.lesson.assignments)
        who = ["number", "pupil", *["variant"] * is_shared]
        return [*who, *COMPUTED, *self._checked, *self._by_hand, "comment", "notes"]

    def sheet(self) -> SheetPlan:
        """With the class and the formulas, but no points."""
        pupils = len(self.lesson.assignments)
        longest = max(len(each.pupil) for each in self.lesson.assignments)
        widths = _WIDTHS | {"pupil": min(330, max(150, 8 * longest + 16))}
        return SheetPlan(
            name=wording(self.lang, "marking")["gradebook"]["sheets"]["grades"],
            blocks=[*map(self._heading, self.columns), *map(self._body, self.columns)],
            widths=[Band(1, widths.get(column, _TASK_WIDTH)) for column in self.columns],
            heights=[Band(1, 62), Band(pupils, 22)],
            page=Area(1, 1, 1 + pupils, len(self.columns) - 2),
            pages_tall=None,
            cursor=Cell(_FIRST_PUPIL, self._col((self._by_hand or ["comment"])[0])),
            frozen=Cell(_FIRST_PUPIL, self._col("pupil") + 1),
        )

    @cached_property
    def _items(self) -> dict[str, Item]:
        return {item.key: item for item in self.lesson.rubric}

    @cached_property
    def _checked(self) -> list[str]:
        return checked_columns(self.lesson.rubric)

    @cached_property
    def _by_hand(self) -> list[str]:
        return [key for key, item in self._items.items() if item.by_hand]

    def _col(self, column: str) -> int:
        return self.columns.index(column) + 1

    def _heading(self, column: str) -> Block:
        cell, item = Cell(1, self._col(column)), self._items.get(column)
        if item is None:
            title = wording(self.lang, "marking")["gradebook"]["columns"][column]
            is_text = column in ("pupil", "comment", "notes")
            return Block.at(cell, title, styles.TEXT_HEADING if is_text else styles.HEADING)
        title = numbered_title(item, self.lesson, self.lang)
        formula = None
        if item.by_hand:
            most = Binary("&", Constant(f"{title} ("), Name(name_of_most(column)))
            formula = Binary("&", most, Constant(")"))
        return Block.at(cell, f"{title} ({item.out_of})", styles.HEADING, formula=formula)

    def _body(self, column: str) -> Block:
        col, words = self._col(column), wording(self.lang, "marking")
        area = Area(_FIRST_PUPIL, col, 1 + len(self.lesson.assignments), col)
        flag = Highlight("unchecked", words["statuses"]["unchecked"], styles.TO_LOOK_AT, styles.INK)
        block = Block(area.rows, area.cols, style=styles.NUMBER)
        if column in WHO:
            values: list[Value] = [getattr(it, column) or None for it in self.lesson.assignments]
            style = styles.NAME if column == "pupil" else styles.NUMBER
            return Block.listing(area, values, style=style)
        if column in self._by_hand:
            here, most = area.first, name_of_most(column)
            is_points = parse(f"AND(ISNUMBER({here}),{here}>=0,{here}<={most})", here)
            accepts = Condition(is_points, words["gradebook"]["points_only"])
            return replace(block, style=styles.INPUT, accepts=accepts)
        if column in self._checked:
            return replace(block, style=replace(styles.NUMBER, shrink=True), highlight=flag)
        if column in ("comment", "notes"):
            return replace(block, style=styles.TEXT_INPUT if column == "comment" else styles.PLAIN)
        return replace(
            block,
            formula=self._formula(column, area.first),
            style=replace(styles.NUMBER, bold=column in ("total", "grade")),
            highlight=flag if column == "status" else None,
        )

    def _across(self, columns: Sequence[str]) -> str:
        first, last = (f"{column_letters(self._col(columns[at]))}{_FIRST_PUPIL}" for at in (0, -1))
        return first if len(columns) == 1 else f"{first}:{last}"

    def _formula(self, column: str, here: Cell) -> Node:
        """Any text among a pupil's points, ours or the teacher's, holds back the total.

        A cell for paper counts once it is filled in, so that grades are fair before that too.
        """
        say = {key: f'"{it}"' for key, it in wording(self.lang, "marking")["statuses"].items()}
        checked, points = self._across(self._checked), self._across(self._checked + self._by_hand)
        total, out_of = self._across(["total"]), self._across(["out_of"])
        has_text = f"COUNTA({points})>COUNT({points})"
        most = sum(item.out_of for item in self._items.values() if not item.by_hand)
        on_paper = (f"+COUNT({self._across([it])})*{name_of_most(it)}" for it in self._by_hand)
        grade = f"INDEX({GRADES},MATCH(100*{total}/{out_of},{LEAST}))"
        is_in = f"IF(COUNT({checked})=0,{say['absent']},{say['marked']})"
        formulas = {
            "status": f"IF({has_text},{say['unchecked']},{is_in})",
            "total": f'IF(OR({has_text},COUNT({points})=0),"",MAX(0,SUM({points})))',
            "out_of": f"{most}{''.join(on_paper)}",
            "grade": f'IF(ISNUMBER({total}),{grade},"")',
        }
        return parse(formulas[column], here)
