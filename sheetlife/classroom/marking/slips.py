"""The content of `feedback.pdf`: a slip for each pupil, to cut out and hand back.

A slip never names a classmate, and never speaks of copying: that is for the teacher to do.
"""

import re
from collections.abc import Callable, Iterator

from sheetlife.classroom.content import Content, common_content
from sheetlife.classroom.marking.gradebook.columns import numbered_title
from sheetlife.classroom.marking.mistakes import title_of
from sheetlife.classroom.marking.results import Dossier, Gradebook, Remark, Result
from sheetlife.classroom.rubric import TASK_LEVELS, Item, describe_deduction
from sheetlife.classroom.typesetting import open_typesetter
from sheetlife.feedback import notices
from sheetlife.formula.addresses import column_letters
from sheetlife.messages import message
from sheetlife.templates import TEMPLATES, wording

_MOST_REMARKS = 8
_LONGEST_COMMENT = 1_000


def typeset_slips(marked: Gradebook) -> bytes:
    """The PDF."""
    lesson, lang = marked.lesson, marked.lang
    content = common_content(lesson.universe, lang, lesson.paper, lesson.large_print, lesson.label)
    with open_typesetter(more=TEMPLATES / "feedback") as typesetter:
        slips = [
            _slip(result, dossier, marked, typesetter.has_glyphs)
            for result, dossier in zip(marked.pupils, marked.dossiers, strict=True)
        ]
        words = wording(marked.lang, "marking")["slip"]
        return typesetter.pdf("feedback", content | {"slips": slips, "slip_words": words})


def _slip(
    result: Result, dossier: Dossier, marked: Gradebook, has_glyphs: Callable[[str], bool]
) -> Content:
    lang, name = marked.lang, result.pupil
    if not has_glyphs(name):
        notices.warning(message("marking.unprintable", name=name))
        name = ""
    scores = [(item, result.scores[item.key]) for item in marked.lesson.rubric]
    exercises = [
        {"title": numbered_title(item, marked.lesson, lang), **_points(result, item, lang)}
        for item, score in scores
        if item.key not in TASK_LEVELS and score.points is not None
    ]
    is_due = [score.points is None for item, score in scores if item.by_hand]
    paper = "no_paper" if all(is_due) else "some_paper"
    return {
        "name": name,
        "number": result.number,
        "variant": result.variant,
        "status": result.status,
        "outcome": _outcome(result, lang),
        "grade": "" if result.grade is None else _figure(result.grade, lang),
        "paper": paper if any(is_due) and result.points is not None else "",
        "tasks": list(_tasks(result, dossier, marked)),
        "exercises": exercises,
        "remarks": [_remark(each, marked) for each in result.remarks[:_MOST_REMARKS]],
        "more": [title_of(each.kind, lang) for each in result.remarks[_MOST_REMARKS:]],
        "comment": result.comment[:_LONGEST_COMMENT],
    }


def _outcome(result: Result, lang: str) -> str:
    if result.points is None:
        return str(wording(lang, "marking")["statuses"][result.status])
    points, out_of = _figure(result.points, lang), _figure(result.out_of, lang)
    return message("marking.points_of", lang, points=points, out_of=out_of)


def _figure(value: float | str, lang: str) -> str:
    return value if isinstance(value, str) else message("marking.figure", lang, n=value)


def _points(result: Result, item: Item, lang: str) -> Content:
    score = result.scores[item.key]
    points = "?" if score.points is None else _figure(score.points, lang)
    return {"standing": score.standing, "points": f"{points} / {_figure(score.out_of, lang)}"}


def _tasks(result: Result, dossier: Dossier, marked: Gradebook) -> Iterator[Content]:
    """With the rubric's words for each, unless the teacher has given other points."""
    lang, best = marked.lang, dossier.best
    items = [item for item in marked.lesson.rubric if item.key in TASK_LEVELS]
    if all(result.scores[item.key].points is None for item in items):
        return
    for item in items:
        points, level = result.scores[item.key].points, best and best.level(item)
        is_ours = level and points is not None and item.points(level) == points
        text = item.describe(level, lang) if level and is_ours else ""
        yield {"title": item.title(lang), "text": text, **_points(result, item, lang)}
    if result.deducted > 0:
        is_ours = best and best.deducted(marked.lesson.rubric) == result.deducted
        reasons = [describe_deduction(key, lang) for key in best.deductions] if best else []
        yield {
            "title": wording(lang, "marking")["gradebook"]["columns"]["deductions"],
            "text": " ".join(reasons) if is_ours else "",
            "standing": "deducted",
            "points": f"−{_figure(result.deducted, lang)}",
        }


def _remark(remark: Remark, marked: Gradebook) -> Content:
    """A picture goes as runs of like cells: its row, its first column, its length and its sign."""
    span = marked.lesson.universe.grid.period
    rows, cols = len(remark.picture), max(map(len, remark.picture), default=0)
    runs = [
        (row, run.start(), len(run[0]), run[1])
        for row, line in enumerate(remark.picture)
        for run in re.finditer(r"(.)\1*", line)
    ]
    # The border's row comes first, and the board's second row is the indented one.
    indents = [(row + 1) % span / span for row in range(rows)]
    letters = [column_letters(col * span + 1) for col in range(cols)]
    return {
        "title": title_of(remark.kind, marked.lang),
        "place": remark.place,
        "text": remark.text,
        "step": remark.step,
        "picture": {"runs": runs, "indents": indents, "letters": letters} if runs else None,
    }
