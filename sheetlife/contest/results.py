"""A contest's results as a workbook: the standings, every verdict, and the first failures."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sheetlife.contest.judging import Standing
from sheetlife.files import PathLike
from sheetlife.messages import worded
from sheetlife.templates import ENGLISH, wording
from sheetlife.workbook.model import SheetPlan, Style, Workbook
from sheetlife.workbook.tables import CENTRED, MOST_LINES, TEXT, Entry, table_sheet
from sheetlife.workbook.write import write_workbook

_FILLS = {"accepted": "#D5EED8", "wrong": "#F8D7D4", "timeout": "#FCEBC4", "crashed": "#E3D9F2"}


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
            Entry(place, CENTRED),
            Entry(it.program, TEXT),
            Entry(it.points, replace(CENTRED, bold=True)),
            Entry(it.out_of, CENTRED),
            *(Entry(group.points, _tinted(group)) for group in it.groups.values()),
        ]
        for place, it in places
    ]
    headings = [words[key] for key in ("place", "program", "points", "out_of")]
    return table_sheet(words["standings"], headings + groups, [70, 300, 70, 70, 90], rows)


def _failures(places: list[tuple[int, Standing]], lang: str) -> SheetPlan:
    words = wording(lang, "contest")["results"]
    rows = [
        [
            Entry(it.program, TEXT),
            Entry(test.name, TEXT),
            _verdict(test.verdict, lang),
            *(
                Entry(_in_squares(worded(text, lang)), TEXT)
                for text in (test.reason, test.task, test.answer)
            ),
        ]
        for _, it in places
        if (test := it.first_failure)
    ]
    headings = [words[key] for key in ("program", "test", "verdict", "reason", "task", "answer")]
    return table_sheet(words["failures"], headings, [220, 150, 120, 320, 200], rows)


def _verdicts(places: list[tuple[int, Standing]], lang: str) -> SheetPlan:
    words = wording(lang, "contest")["results"]
    rows = [
        [Entry(attempts[0].name, TEXT), *(_verdict(attempt.verdict, lang) for attempt in attempts)]
        for attempts in zip(*(it.tests for _, it in places), strict=True)
    ]
    headings = [words["test"], *(it.program for _, it in places)]
    return table_sheet(words["tests"], headings, [170, 150], rows)


def _tinted(group: Standing) -> Style:
    failure = group.first_failure
    return replace(CENTRED, fill=_FILLS[failure.verdict if failure else "accepted"])


def _verdict(verdict: str, lang: str) -> Entry:
    return Entry(
        wording(lang, "contest")["verdicts"][verdict], replace(CENTRED, fill=_FILLS[verdict])
    )


def _in_squares(text: str) -> str:
    """A board's `*` and `.` differ in width, so its columns would not line up."""
    squares = str.maketrans("*.", "■□")
    lines = text.strip().splitlines()[:MOST_LINES]
    return "\n".join(it.translate(squares) if re.fullmatch(r"[*.]+", it) else it for it in lines)
