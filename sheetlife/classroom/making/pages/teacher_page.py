"""What the page for the teacher says: aims, a worked example, the timing, and the points."""

from dataclasses import replace
from itertools import accumulate

import numpy as np

from sheetlife.classroom.content import Content, picture_content
from sheetlife.classroom.exercises import EXERCISES
from sheetlife.classroom.exercises.puzzle import Picture, Place
from sheetlife.classroom.making.dealing import DealtLesson
from sheetlife.classroom.making.pages.shared import lesson_content, scale_in_words
from sheetlife.classroom.phrasing import listed
from sheetlife.classroom.rubric import ARGUMENT
from sheetlife.classroom.steps import STEP_OF_TASK, step_number
from sheetlife.life import CONWAY
from sheetlife.messages import fill
from sheetlife.templates import wording

LESSON_MINUTES = 45

_MINUTES = {"example": 7, "names": 3, "border": 7, "formulas": 15, "hand_in": 3}
"""Estimates, like those of the exercises."""

_EXAMPLE = ((1, 2), (2, 3), (3, 1), (3, 2), (3, 3))
"""A glider. No pupil is dealt so few cells for a single step."""

_OUTCOMES = {
    (True, True): "survives",
    (True, False): "dies",
    (False, True): "born",
    (False, False): "stays_dead",
}


def teacher_content(lesson: DealtLesson, in_browser: bool = False) -> Content:
    """All of it follows from the lesson: its rule, its tasks and its exercises."""
    words = wording(lesson.lang, "teacher")
    rows, later = _timing(lesson, words["timing"])
    return lesson_content(lesson) | {
        "teacher": words,
        "aims": _aims(lesson, words["aims"]),
        "example": _example(lesson, words["example"]),
        "timing": rows,
        "later": later,
        "points": _points(lesson, words["points"], in_browser),
        "early": _early(lesson, words["early"]),
    }


def _aims(lesson: DealtLesson, words: Content) -> list[str]:
    is_backwards = {"still-life", "predecessor", "orphans"} & set(lesson.exercises)
    aims = ["rule", *lesson.tasks, *(["backwards"] if is_backwards else []), "last"]
    return [words[aim] for aim in aims]


def _example(lesson: DealtLesson, words: Content) -> Content:
    """One step, with a lettered cell for each thing that can befall a cell under this rule."""
    universe = replace(lesson.universe, rows=6, cols=6)
    before = universe.empty()
    before[tuple(zip(*_EXAMPLE, strict=True))] = True
    after, counts = universe.step(before), universe.count_neighbours(before)
    cells: dict[Place, str] = {}
    for (was, will_be), outcome in _OUTCOMES.items():
        has_outcome = (before == was) & (after == will_be)
        if has_outcome.any():  # the most crowded such cell is the least obvious
            row, col = divmod(int(np.argmax((counts + 1) * has_outcome)), universe.cols)
            cells[row, col] = outcome
    letters = wording(lesson.lang, "handout")["page"]["letters"]
    pictures = (Picture(board, lettered=list(cells)) for board in (before, after))
    return {
        "boards": [picture_content(*it) for it in zip(pictures, words["captions"], strict=True)],
        "lines": [
            fill(words[outcome], lesson.lang, letter=letter, count=counts[cell])
            for letter, (cell, outcome) in zip(letters, cells.items(), strict=False)
        ],
    }


def _timing(lesson: DealtLesson, words: Content) -> tuple[list[tuple[str, str]], str]:
    """The workbook has its time, and the first exercises take what is left."""
    names = lesson.exercises
    spare = LESSON_MINUTES - sum(_MINUTES[part] for part in ("example", *lesson.tasks, "hand_in"))
    fit = sum(total <= spare for total in accumulate(EXERCISES[name].minutes for name in names))

    def minutes(numbers: range) -> int:
        return sum(EXERCISES[names[number]].minutes for number in numbers)

    def run(numbers: range) -> str:
        phrase = words["exercise" if len(numbers) == 1 else "exercises"]
        return fill(phrase, lesson.lang, first=numbers[0] + 1, last=numbers[-1] + 1)

    now, rest = range(fit), range(fit, len(names))
    parts = [(_MINUTES["example"], words["example"])]
    if now:
        place = words["in_book" if lesson.answers_in_book else "on_paper"]
        parts.append((minutes(now), fill(place, lesson.lang, exercises=run(now))))
    for task in lesson.tasks:
        parts.append(
            (_MINUTES[task], fill(words[task], lesson.lang, step=step_number(STEP_OF_TASK[task])))
        )
    if spare > minutes(now):
        parts.append((spare - minutes(now), words["spare"]))
    parts.append((_MINUTES["hand_in"], words["hand_in"]))
    ends = accumulate(length for length, _ in parts)
    rows = [
        (f"{end - length}–{end}", text) for end, (length, text) in zip(ends, parts, strict=True)
    ]
    return rows, fill(
        words["later"], lesson.lang, exercises=run(rest), minutes=minutes(rest)
    ) if rest else ""


def _points(lesson: DealtLesson, words: Content, in_browser: bool) -> list[str]:
    lang, items = lesson.lang, lesson.rubric
    tasks = [f"{it.title(lang).lower()} {it.out_of}" for it in items if it.key in lesson.tasks]
    said = [fill(words["book"], lesson.lang, tasks=listed(tasks, lang))]
    for item in [it for it in items if it.key in EXERCISES][:1]:
        said.append(
            fill(words["on_paper" if item.by_hand else "in_book"], lesson.lang, points=item.out_of)
        )
    said += [
        fill(words["argument"], lesson.lang, points=it.out_of) for it in items if it.key == ARGUMENT
    ]
    how = words["in_browser" if in_browser else "in_terminal"]
    return [" ".join([*said, scale_in_words(lesson)]), f"{how} {words['mark']}"]


def _early(lesson: DealtLesson, words: Content) -> list[str]:
    """What is known of gliders holds only under Conway's rule."""
    universe = lesson.universe
    if universe.rule == CONWAY and universe.wraps:
        home = 4 * int(np.lcm(*universe.shape))
        return [
            fill(words["glider"], lesson.lang, generations=home),
            words["rule"],
            words["census"],
        ]
    return [words["longest"], words["rule"], words["census"]]
