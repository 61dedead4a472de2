"""What the worksheets and the answer key say and show, as plain data for their templates.

The worksheets' data holds no answer, so no template can put one on a pupil's page.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.content import Content, picture_content
from sheetlife.classroom.exercises import EXERCISES
from sheetlife.classroom.exercises.puzzle import Picture, Puzzle
from sheetlife.classroom.making.dealing import DealtLesson, Pupil
from sheetlife.classroom.making.pages.shared import lesson_content, line_width, rubric_content
from sheetlife.classroom.making.questions import filled, formula_lines, question_text, words_of
from sheetlife.classroom.phrasing import listed
from sheetlife.layout import sheet_name
from sheetlife.messages import fill
from sheetlife.templates import wording

_LINES_FOR_AN_ARGUMENT = 2


@dataclass(frozen=True)
class Pages:
    """Those of one lesson."""

    lesson: DealtLesson
    unprintable: Collection[str] = ()
    """Names that the fonts cannot show. These pupils write theirs in."""
    has_place_for_notice: bool = True
    """Above the exercises. The template of release 1.0.0 has none."""

    def worksheets(self, pupils: Sequence[Pupil] | None = None) -> Content:
        """Of these pupils, or of all."""
        sheets = [
            self._heading([pupil.assignment])
            | {
                "exercises": [self._question(*each) for each in pupil.puzzles.items()],
                "workbook": self._workbook_task(pupil.assignment),
            }
            for pupil in pupils or self.lesson.pupils
        ]
        return self._with_pupils(sheets) | {"notice": self._notice()}

    def answers(self, variants: Sequence[Pupil] | None = None) -> Content:
        """A panel for each of these variants, or for all, with the names of those who have it."""
        lesson, everyone = self.lesson, [pupil.assignment for pupil in self.lesson.pupils]
        panels = [
            self._heading([it for it in everyone if it.variant == first.assignment.variant])
            | {
                "exercises": [self._answer(*each) for each in first.puzzles.items()],
                "workbook": self._workbook_answer(first.assignment),
            }
            for first in variants or lesson.one_of_each_variant
        ]
        notes = [
            {"number": number, "title": words["title"], "text": words["marking"]}
            for number, each in enumerate(lesson.pupils[0].puzzles.items(), start=1)
            if "marking" in (words := words_of(*each, lesson.lang))
        ]
        book, last = wording(lesson.lang, "handout")["book"], len(lesson.exercises) + 1
        notes.append({"number": last, "title": book["title"], "text": book["marking"]})
        return self._with_pupils(panels) | {"notes": notes, "rubric": rubric_content(lesson)}

    def _with_pupils(self, pupils: list[Content]) -> Content:
        """The legend explains grey cells only where there are some."""
        boards = (board for exercise in pupils[0]["exercises"] for board in exercise["boards"])
        is_pale = any(
            (it["writable"] or it["dying"]) and "*" in "".join(it["board"]) for it in boards
        )
        return lesson_content(self.lesson) | {"pupils": pupils, "has_pale_cells": is_pale}

    def _heading(self, sharers: Sequence[Assignment]) -> Content:
        names = (it.pupil for it in sharers if it.pupil and it.pupil not in self.unprintable)
        first = sharers[0]
        return {"name": ", ".join(names), "variant": first.variant, "number": first.number}

    def _question(self, name: str, puzzle: Puzzle) -> Content:
        lang, question = self.lesson.lang, puzzle.question
        words = words_of(name, puzzle, lang)
        return {
            "name": name,
            "level": EXERCISES[name].level,
            "title": words["title"],
            "text": question_text(words, puzzle, self.lesson.universe.grid, lang),
            "boards": _boards(question.pictures, words.get("captions", ())),
            "formula": formula_lines(puzzle, lang, line_width(self.lesson)),
            "blanks": words.get("blanks", []),
            "lines": _LINES_FOR_AN_ARGUMENT if EXERCISES[name].has_argument else 0,
        }

    def _answer(self, name: str, puzzle: Puzzle) -> Content:
        words, answer = words_of(name, puzzle, self.lesson.lang), puzzle.answer
        return {
            "name": name,
            "title": words["title"],
            "text": filled(words["answer"][answer.phrase], answer, self.lesson.lang),
            "boards": _boards(replace(each, writable=False) for each in answer.pictures),
        }

    def _workbook_task(self, assignment: Assignment) -> Content:
        lang, words = self.lesson.lang, wording(self.lesson.lang, "handout")["book"]
        last = sheet_name(assignment.generations)
        tasks = [fill(words["tasks"][task], lang, last=last) for task in assignment.tasks]
        stem = assignment.file_stem
        if assignment.pupil in self.unprintable:
            stem = f"{replace(assignment, pupil='').file_stem}…"
        file = f"{stem}.{self.lesson.book_format}"
        to_do = fill(words["text"], lang, file=file, tasks=listed(tasks, lang))
        notice = "" if self.has_place_for_notice else self._notice()
        text = " ".join(filter(None, [to_do, notice, words["hand_in"]]))
        return {
            "title": words["title"],
            "text": text,
            "blanks": [fill(words["blank"], lang, last=last)],
        }

    def _notice(self) -> str:
        """Where to answer, unless that is on the worksheet."""
        lang = self.lesson.lang
        if not self.lesson.answers_in_book:
            return ""
        sheet = wording(lang, "exercise-book")["answers"]["sheet"]
        return fill(wording(lang, "handout")["book"]["answers"], lang, sheet=sheet)

    def _workbook_answer(self, assignment: Assignment) -> Content:
        words = wording(self.lesson.lang, "handout")["book"]
        history = assignment.start.universe.history(assignment.start.board)
        counts = [int(board.sum()) for board in islice(history, assignment.generations + 1)]
        last = sheet_name(assignment.generations)
        earlier = ", ".join(map(str, counts[:-1]))
        text = fill(
            words["answer"], self.lesson.lang, last=last, population=counts[-1], earlier=earlier
        )
        return {"title": words["title"], "text": text, "boards": []}


def _boards(pictures: Iterable[Picture], captions: Iterable[str] = ()) -> list[Content]:
    return [
        picture_content(picture, caption)
        for picture, caption in zip_longest(pictures, captions, fillvalue="")
        if isinstance(picture, Picture)
    ]
