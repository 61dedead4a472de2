"""An exercise's words, for the pages and the books alike."""

import re

from sheetlife.classroom.content import Content
from sheetlife.classroom.exercises import title_of
from sheetlife.classroom.exercises.puzzle import Formula, Puzzle, Statement
from sheetlife.classroom.making.formula_lines import lines, shown_by
from sheetlife.formula.syntax.printing import spell
from sheetlife.life import Grid
from sheetlife.messages import fill, worded
from sheetlife.templates import wording


def words_of(name: str, puzzle: Puzzle, lang: str) -> Content:
    """An exercise's wording. A table in it, named by the question, overrides the rest."""
    words: Content = {"title": worded(title_of(name), lang), **wording(lang, "exercises")[name]}
    form = puzzle.question.phrase
    return words if form == "text" else words | words[form]


def question_text(words: Content, puzzle: Puzzle, grid: Grid, lang: str) -> str:
    """With whatever must be added on this grid."""
    return f"{filled(words['text'], puzzle.question, lang)} {words.get(grid.name, '')}".rstrip()


def formula_lines(puzzle: Puzzle, lang: str, width: int) -> list[str]:
    """The question's formulas as Excel shows them, in lines of at most this many characters."""
    excel = shown_by(lang)["excel"]
    return [line for each in puzzle.question.formulas for line in lines(*each, excel, width)]


def filled(phrase: str, statement: Statement, lang: str) -> str:
    """A phrase with the facts of a question or an answer in its braces."""

    def shown(fact: object) -> object:
        return spell(*fact, shown_by(lang)["excel"]) if isinstance(fact, Formula) else fact

    return fill(phrase, lang, **{key: shown(fact) for key, fact in statement.facts.items()})


def plain(phrase: str) -> str:
    """Without the marks for bold and for code, which a cell cannot show."""
    return re.sub(r"[*`]", "", phrase)
