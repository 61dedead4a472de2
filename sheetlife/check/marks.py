"""Writes reports as a table that a teacher can open in Excel: a row for each file."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

from sheetlife.check.faults import Report
from sheetlife.errors import OutputError
from sheetlife.files import PathLike, atomic_write, require_writable
from sheetlife.templates import wording
from sheetlife.workbook.read import SUFFIXES

Row: TypeAlias = Mapping[str, str | int]
"""Entries by their column's heading. A number is written as one; a text stays text."""

_NOT_TAKEN_FOR_TEXT = re.compile(
    r"\s*[=+\-@]|[\t\r]"  # a formula
    r"|[\s.,($]*\d[\d\s.,:/%E)+-]*$"  # a number or a date
    r"|(?:TRUE|FALSE|ИСТИНА|ЛОЖЬ)$",
    re.IGNORECASE,
)


def report_row(report: Report, lang: str = "en") -> dict[str, str | int]:
    """The usual columns. The place and the cause are those of the first fault."""
    words = wording(lang, "check")["csv"]
    verdict = "correct" if report.ok else "faulty" if report.is_readable else "unreadable"
    first = report.faults[0] if report.faults else None
    return {
        words["file"]: report.file,
        words["result"]: words[verdict],
        words["faults"]: len(report.faults),
        words["sheet"]: (first and first.sheet) or "",
        words["cell"]: (first and first.cell) or "",
        words["kind"]: first.kind if first else "",
        words["cause"]: first.message if first else "",
        words["others"]: " | ".join(map(str, report.faults[1:]))[:30_000],
    }


def require_csv_destination(path: PathLike) -> None:
    """`--csv *.xlsx`, with the table's name forgotten, must not cost a pupil's workbook."""
    if Path(path).suffix.lower() in (*SUFFIXES, ".xls"):
        raise OutputError(f"{path}: the table is CSV, so give it a name such as marks.csv")
    require_writable(path)


def write_csv(path: PathLike, rows: Iterable[Report | Row], lang: str = "en") -> None:
    """Each report gives its `report_row`. The columns are all that any row has, in order.

    The separator is the one that Excel expects where the language is spoken, and the byte order
    mark tells it that the file is UTF-8.
    """
    require_csv_destination(path)
    table = [report_row(row, lang) if isinstance(row, Report) else row for row in rows]
    headings = list(dict.fromkeys(heading for row in table for heading in row))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=wording(lang, "check")["csv"]["separator"])
    writer.writerow(map(_kept_as_text, headings))
    writer.writerows([_kept_as_text(row.get(heading, "")) for heading in headings] for row in table)
    with atomic_write(path) as file:
        file.write(text.getvalue().encode("utf-8-sig", "replace"))


def _kept_as_text(entry: str | int) -> str | int:
    """An apostrophe keeps a spreadsheet from running a name, or making a date of it."""
    return f"'{entry}" if isinstance(entry, str) and _NOT_TAKEN_FOR_TEXT.match(entry) else entry
