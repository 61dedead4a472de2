"""The content that several of a lesson's documents have: the page itself, and the rubric."""

from sheetlife.classroom.content import Content, common_content
from sheetlife.classroom.exercises import EXERCISES
from sheetlife.classroom.making.dealing import DealtLesson
from sheetlife.classroom.rubric import DEDUCTIONS, Item, describe_deduction, grade_scale
from sheetlife.messages import fill
from sheetlife.templates import wording


def lesson_content(lesson: DealtLesson) -> Content:
    """What every document of a lesson is given."""
    return common_content(
        lesson.universe, lesson.lang, lesson.paper, lesson.large_print, lesson.label
    )


def line_width(lesson: DealtLesson) -> int:
    """How many characters of a formula fit across the page."""
    return 56 if lesson.large_print else 76


def rubric_content(lesson: DealtLesson) -> Content:
    """The table that marking applies. The exercises, which score alike, share their rows."""
    lang, words = lesson.lang, wording(lesson.lang, "handout")["rubric"]

    def rows(item: Item) -> list[tuple[str, str]]:
        return [(str(points), item.describe(level, lang)) for level, points in item.levels.items()]

    def title(item: Item) -> str:
        return words["each_exercise"] if item.key in EXERCISES else item.title(lang)

    groups = {title(item): rows(item) for item in lesson.rubric if item.key in lesson.tasks}
    groups[words["deductions"]] = [
        (f"−{points}", describe_deduction(key, lang)) for key, points in DEDUCTIONS.items()
    ]
    groups |= {title(item): rows(item) for item in lesson.rubric if item.key not in lesson.tasks}
    return {
        "heading": words["heading"],
        "groups": [{"title": title, "rows": rows} for title, rows in groups.items()],
        "notes": [words["apart"], scale_in_words(lesson)],
    }


def scale_in_words(lesson: DealtLesson) -> str:
    """The total, and the grades that it leads to."""
    words = wording(lesson.lang, "handout")["rubric"]
    (_, lowest), *others = grade_scale(lesson.lang)
    grades = [
        fill(words["from"], lesson.lang, grade=grade, least=least)
        for least, grade in reversed(others)
    ]
    out_of = sum(item.out_of for item in lesson.rubric)
    return fill(words["scale"], lesson.lang, out_of=out_of, grades=", ".join(grades), lowest=lowest)
