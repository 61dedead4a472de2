"""A marked class, as `mark_lesson` gives it: the gradebook's figures, and the words for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias

from sheetlife.check import Report
from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.classroom.marking.assessing.scoring import UNCHECKED
from sheetlife.classroom.marking.gradebook.columns import DEDUCTED, name_of_most
from sheetlife.classroom.marking.mistakes import Mistake, commonest_mistakes, step_in_words
from sheetlife.classroom.marking.phrases import Translations, translation
from sheetlife.classroom.rubric import Item
from sheetlife.formula.syntax.tree import Value

Status: TypeAlias = Literal["marked", "unchecked", "absent"]


@dataclass(frozen=True)
class Task:
    """A column of points in the gradebook."""

    key: str
    title: str
    out_of: int
    on_paper: bool
    """Whether it is for the teacher to fill in."""


@dataclass(frozen=True)
class Score:
    """What a pupil has for one task."""

    standing: Literal["done", "partly", "wrong", "unfinished", "unchecked", "by_hand"]
    points: float | None
    """None if it is left to the teacher, or nothing was handed in."""
    out_of: float


@dataclass(frozen=True)
class Remark:
    """A fault, as the pupil's slip tells of it."""

    kind: str
    place: str
    text: str
    step: str
    """The step of the guide to reread, if any."""
    picture: tuple[str, ...]
    """The board in its border: `.` a cell, `*` a live one, `-` the border, `X` the fault."""


@dataclass(frozen=True)
class Result:
    """A pupil's row of the gradebook, with what the teacher has typed in it."""

    pupil: str
    number: int
    variant: int
    handed_in: bool
    status: Status
    scores: Mapping[str, Score]
    deducted: float
    points: float | None
    out_of: float
    grade: str | float | None
    comment: str
    """The teacher's own, for the slip."""
    notes: tuple[str, ...]
    """For the teacher."""
    remarks: tuple[Remark, ...] = ()
    file: str | None = None
    name: str | None = None
    """The file's, within the folder that was given."""
    report: Report | None = None
    """None also for a file that is only remembered from an earlier marking."""

    def as_json(self) -> dict[str, Any]:
        """What `mark --json` prints for it."""
        keys = ("pupil", "variant", "handed_in", "points", "out_of", "grade", "number", "status")
        return {key: getattr(self, key) for key in (*keys, "file", "deducted", "notes")} | {
            "tasks": {key: vars(score) for key, score in self.scores.items()}
        }


@dataclass(frozen=True)
class Stray:
    """A file that counts for nobody."""

    file: str
    name: str
    reason: str


@dataclass(frozen=True)
class Dossier:
    """All that is known of one pupil, in no one language."""

    assignment: Assignment
    best: Assessment | None
    notes: Sequence[Translations]
    row: Mapping[str, Value]
    """Empty if the teacher has deleted it."""


@dataclass(frozen=True)
class Gradebook:
    """A marked class, and the two files that were written."""

    workbook: Path
    feedback: Path
    lang: str
    lesson: Lesson = field(repr=False)
    dossiers: Sequence[Dossier] = field(repr=False)
    left_over: Sequence[Assessment] = field(repr=False)

    @cached_property
    def tasks(self) -> tuple[Task, ...]:
        """In the rubric's order."""
        rubric = self.lesson.rubric
        return tuple(Task(it.key, it.title(self.lang), it.out_of, it.by_hand) for it in rubric)

    @cached_property
    def pupils(self) -> tuple[Result, ...]:
        """By their numbers."""
        return tuple(_result(dossier, self.lesson.rubric, self.lang) for dossier in self.dossiers)

    @cached_property
    def mistakes(self) -> tuple[Mistake, ...]:
        """The commonest first."""
        best = {each.assignment.number: each.best for each in self.dossiers if each.best}
        return commonest_mistakes(self.lesson, best, self.lang)

    @cached_property
    def strays(self) -> tuple[Stray, ...]:
        """The files that could not be tied to a pupil, and those that are no workbooks."""
        return tuple(
            Stray(it.file, it.name, translation(it.notes[0], self.lang)) for it in self.left_over
        )

    def in_language(self, lang: str) -> Self:
        """The same results in another language. The files and the grades stay as they are."""
        return replace(self, lang=lang)


def _result(dossier: Dossier, rubric: Sequence[Item], lang: str) -> Result:
    pupil, best, row = dossier.assignment, dossier.best, dossier.row
    scores = {item.key: _score(item, dossier) for item in rubric}
    checked = [scores[item.key] for item in rubric if not item.by_hand]
    status: Status = "marked" if any(it.points is not None for it in checked) else "absent"
    if any(score.standing == "unchecked" for score in scores.values()):
        status = "unchecked"
    grade = row.get("grade")
    result = Result(
        pupil=pupil.pupil or _text(row.get("pupil")),
        number=pupil.number,
        variant=pupil.variant,
        handed_in=status != "absent",
        status=status,
        scores=scores,
        deducted=-(_number(row.get(DEDUCTED)) or 0),
        points=_number(row.get("total")),
        out_of=_number(row.get("out_of")) or sum(score.out_of for score in checked),
        grade=grade or None if isinstance(grade, str) else _number(grade),
        comment=_text(row.get("comment")),
        notes=tuple(translation(note, lang) for note in dossier.notes),
    )
    if best is None:
        return result
    remarks = tuple(
        Remark(
            it.kind,
            it.place,
            translation(it.text, lang),
            step_in_words(it.step, lang),
            tuple(it.picture),
        )
        for it in best.diagnoses
    )
    report = best.report and best.report.in_language(lang, terminal=False)
    return replace(result, remarks=remarks, file=best.file, name=best.name, report=report)


def _score(item: Item, dossier: Dossier) -> Score:
    """The gradebook has the last word. The level only tells a wrong answer from none."""
    level = dossier.best.level(item) if dossier.best and not item.by_hand else None
    ours = None if level is None else item.points(level)
    cell = dossier.row.get(item.key, ours)
    points, most = _number(cell), _number(dossier.row.get(name_of_most(item.key))) or item.out_of
    if points is None:
        if cell not in (None, "") or (level == UNCHECKED and item.key not in dossier.row):
            return Score("unchecked", None, most)
        return Score("by_hand" if item.by_hand else "unfinished", None, most)
    if level and points == ours:
        return Score(item.standing(level), points, most)
    return Score("done" if points >= most else "partly" if points > 0 else "wrong", points, most)


def _number(value: Value) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return int(value) if value == int(value) else round(value, 6)


def _text(value: Value) -> str:
    return value if isinstance(value, str) else str(_number(value) or "")
