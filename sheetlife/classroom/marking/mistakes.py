"""Counts the class's mistakes, so that the teacher knows what to go over."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sheetlife.classroom.exercises import EXERCISES
from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.classroom.marking.phrases import called
from sheetlife.classroom.steps import step_number, step_title
from sheetlife.messages import message, worded
from sheetlife.templates import wording


@dataclass(frozen=True)
class Mistake:
    """A kind of fault, or an exercise that went wrong, and who has it."""

    kind: str
    title: str
    step: str
    """The step of the guide that explains it, if any."""
    pupils: tuple[str, ...]


def commonest_mistakes(
    lesson: Lesson, best: Mapping[int, Assessment], lang: str
) -> tuple[Mistake, ...]:
    """`best` is each pupil's file, by the pupil's number."""
    firsts: dict[str, tuple[str, str]] = {}
    pupils: dict[str, dict[int, str]] = {}
    for pupil in (each for each in lesson.assignments if each.number in best):
        for kind, title, step in _mistakes_in(best[pupil.number], lesson, lang):
            firsts.setdefault(title, (kind, step))
            name = worded(called(pupil, lesson.assignments), lang)
            pupils.setdefault(title, {})[pupil.number] = str(name)
    mistakes = (
        Mistake(kind, title, step, tuple(pupils[title].values()))
        for title, (kind, step) in firsts.items()
    )
    return tuple(sorted(mistakes, key=lambda mistake: -len(mistake.pupils)))


def step_in_words(step: str | None, lang: str) -> str:
    """Its number and title, as the guide prints them."""
    if step is None:
        return ""
    return str(
        message("marking.step", lang, number=step_number(step), title=step_title(step, lang))
    )


def title_of(kind: str, lang: str) -> str:
    """A kind of fault in a few words."""
    titles = wording(lang, "marking")["mistakes"]
    return str(titles.get(kind, titles["other"]))


def _mistakes_in(best: Assessment, lesson: Lesson, lang: str) -> Iterator[tuple[str, str, str]]:
    for each in best.diagnoses:
        yield each.kind, title_of(each.kind, lang), step_in_words(each.step, lang)
    for item in lesson.rubric:
        if item.key in EXERCISES and best.levels.get(item.key) in ("wrong", "partly"):
            yield item.key, str(message("marking.exercise", lang, title=item.title(lang))), ""
