"""A lesson's four documents, set with our templates or with a teacher's, of any release."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from sheetlife.classroom.content import Content
from sheetlife.classroom.making.dealing import DealtLesson, Pupil
from sheetlife.classroom.making.pages.guide import guide_content
from sheetlife.classroom.making.pages.shared import rubric_content
from sheetlife.classroom.making.pages.teacher_page import teacher_content
from sheetlife.classroom.making.pages.worksheets import Pages
from sheetlife.classroom.typesetting import Typesetter
from sheetlife.feedback import notices
from sheetlife.messages import message
from sheetlife.templates import wording

Document: TypeAlias = Literal["worksheets", "guide", "plan", "answers"]

TEMPLATE_OF: dict[Document, str] = {
    "worksheets": "worksheets",
    "guide": "guide",
    "plan": "teacher-page",
    "answers": "answers",
}

WHOLE_CLASS = 36
"""A larger class's documents are set in parts. typst needs about 8 MB for each worksheet."""

_SHEETS_IN_A_PART, _PANELS_IN_A_PART = 18, 72


@dataclass(frozen=True)
class Documents:
    """Their contents, fitted to what the templates at hand can show."""

    lesson: DealtLesson
    typesetter: Typesetter
    in_browser: bool = False
    """Whether the teacher is told to mark on the page, and not with a command."""

    def whole(self) -> Iterator[tuple[Document, Content]]:
        """A document comes once for each of its parts."""
        pupils, variants = self.lesson.pupils, self.lesson.one_of_each_variant
        yield "guide", self._guide()
        yield "plan", self._plan()
        for part in _parts(variants, _PANELS_IN_A_PART):
            yield "answers", self._for_teacher(self._pages.answers(part))
        size = len(pupils) if len(pupils) <= WHOLE_CLASS else _SHEETS_IN_A_PART
        if self.typesetter.mentions("worksheets", "str(pupil.variant)"):
            size = min(size, len(variants))  # 1.0.0's template needs each label to be unique
        for part in _parts(pupils, size):
            yield "worksheets", self._pages.worksheets(part)

    def sample(self) -> Iterator[tuple[Document, Content]]:
        """With one pupil alone: the first newcomer, if there is any."""
        first = (self.lesson.pupils[self.lesson.earlier :] or self.lesson.pupils)[:1]
        yield "worksheets", self._pages.worksheets(first)
        yield "guide", self._guide()
        yield "plan", self._plan()
        yield "answers", self._for_teacher(self._pages.answers(first))

    @cached_property
    def _pages(self) -> Pages:
        names = dict.fromkeys(self.lesson.names)
        unprintable = [name for name in names if not self.typesetter.has_glyphs(name)]
        for name in unprintable:
            notices.warning(message("handout.unprintable", name=name))
        return Pages(self.lesson, unprintable, self.typesetter.mentions("worksheets", "notice"))

    def _guide(self) -> Content:
        if self.lesson.track == "gentle" and not self.typesetter.mentions("guide", "count_formula"):
            notices.warning(
                message("handout.guide_without_counts", template=self.typesetter.template)
            )
            self.typesetter.use_ours("guide")
        return guide_content(self.lesson)

    def _plan(self) -> Content:
        """It prints the rubric if the answer key's template will not."""
        rubric = (
            None if self.typesetter.mentions("answers", "rubric") else rubric_content(self.lesson)
        )
        return self._for_teacher(teacher_content(self.lesson, self.in_browser) | {"rubric": rubric})

    def _for_teacher(self, content: Content) -> Content:
        """Only here does the seed reach a template."""
        words = wording(self.lesson.lang, "handout")["page"]
        marking = words["marking_in_browser" if self.in_browser else "marking_books"]
        secret = {"seed": str(self.lesson.seed), "words": words | {"marking_books": marking}}
        return content | secret


def _parts(pupils: Sequence[Pupil], size: int) -> list[Sequence[Pupil]]:
    return [pupils[first : first + size] for first in range(0, len(pupils), size)]
