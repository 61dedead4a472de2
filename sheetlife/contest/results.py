"""A contest's results as a workbook: the standings, every verdict, and the first failures."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sheetlife.contest.judging import Standing
from sheetlife.files import PathLike
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import Value
from sheetlife.messages import worded
from sheetlife.templates import ENGLISH, wording
from sheetlife.workbook.model import Band, Block, SheetPlan, Style, Workbook
from sheetlife.workbook.write import write_workbook

_TEXT = Style(size=11, outline="#D0D4D9", indent=True, wrap=True)
_CENTRED = replace(_TEXT, align="center", indent=False)
_HEADING = replace(_CENTRED, bold=True, fill="#E8EBEF")
_FILLS = {"accepted": "#D5EED8", "wrong": "#F8D7D4", "timeout": "#FCEBC4", "crashed": "#E3D9F2"}

_LINE, _LETTER = 18, 8
"""The pixels that a line of text and a letter need."""
_MOST_LINES = 24

_Row = Sequence[tuple[Value, Style]]


def ranked(standings: Sequence[Standing]) -> list[tuple[int, Standing]]:
    """The best first, each with its place. Equal points share one."""
    best_first = sorted(standings, key=lambda it: -it.points)
    return [(1 + sum(other.points > it.points for other in standings), it) for it in best_first]


def write_standings(
    path: PathLike, standings: Sequence[Standing], *, lang: str = ENGLISH, force: bool = False
) -> None:
    """Write what `judge_contest` gave to an .xlsx or .ods file."""
    words = wording(lang, "contest")["results"]
    sheets = [table(ranked(standings), lang) for table in (_points, _failures, _verdicts)]
    write_workbook(path, Workbook(words["title"], sheets, sheets[0].name), force=force)


def _points(places: list[tuple[int, Standing]], lang: str) -> SheetPlan:
    words = wording(lang, "contest")["results"]
    groups = list(places[0][1].groups) if places else []
    rows = [
        [
            (place, _CENTRED),
            (it.program, _TEXT),
            (it.points, replace(_CENTRED, bold=True)),
            (it.out_of, _CENTRED),
            *((group.points, _tinted(group)) for group in it.groups.values()),
        ]
        for place, it in places
    ]
    headings = [words[key] for key in ("place", "program", "points", "out_of")]
    return _sheet(words["standings"], headings + groups, [70, 300, 70, 70, 90], rows)


def _failures(places: list[tuple[int, Standing]], lang: str) -> SheetPlan:
    words = wording(lang, "contest")["results"]
    rows = [
        [
            (it.program, _TEXT),
            (test.name, _TEXT),
            _verdict(test.verdict, lang),
            *(
                (_in_squares(worded(text, lang)), _TEXT)
                for text in (test.reason, test.task, test.answer)
            ),
        ]
        for _, it in places
        if (test := it.first_failure)
    ]
    headings = [words[key] for key in ("program", "test", "verdict", "reason", "task", "answer")]
    return _sheet(words["failures"], headings, [220, 150, 120, 320, 200], rows)


def _verdicts(places: list[tuple[int, Standing]], lang: str) -> SheetPlan:
    words = wording(lang, "contest")["results"]
    rows = [
        [(attempts[0].name, _TEXT), *(_verdict(attempt.verdict, lang) for attempt in attempts)]
        for attempts in zip(*(it.tests for _, it in places), strict=True)
    ]
    headings = [words["test"], *(it.program for _, it in places)]
    return _sheet(words["tests"], headings, [170, 150], rows)


def _tinted(group: Standing) -> Style:
    failure = group.first_failure
    return replace(_CENTRED, fill=_FILLS[failure.verdict if failure else "accepted"])


def _verdict(verdict: str, lang: str) -> tuple[Value, Style]:
    return wording(lang, "contest")["verdicts"][verdict], replace(_CENTRED, fill=_FILLS[verdict])


def _in_squares(text: str) -> str:
    """A board's `*` and `.` differ in width, so its columns would not line up."""
    squares = str.maketrans("*.", "■□")
    lines = text.strip().splitlines()[:_MOST_LINES]
    return "\n".join(it.translate(squares) if re.fullmatch(r"[*.]+", it) else it for it in lines)


def _sheet(name: str, headings: list[str], widths: list[int], body: Sequence[_Row]) -> SheetPlan:
    """The last width serves all further columns."""
    widths = widths + widths[-1:] * (len(headings) - len(widths))
    rows = [[(heading, _HEADING) for heading in headings], *body]
    return SheetPlan(
        name,
        blocks=[
            Block.at(Cell(row, col), value, style)
            for row, cells in enumerate(rows, 1)
            for col, (value, style) in enumerate(cells, 1)
        ],
        widths=[Band(1, width) for width in widths],
        heights=[Band(1, _height(row, widths)) for row in rows],
        page=Area(1, 1, len(rows), len(headings)),
        pages_tall=None,
        frozen=Cell(2, 1),
    )


def _height(row: _Row, widths: list[int]) -> int:
    lines = max(
        sum(1 + len(line) * _LETTER // width for line in str(value).split("\n"))
        for (value, _), width in zip(row, widths, strict=False)
    )
    return min(lines, _MOST_LINES) * _LINE + 8
