"""Writes reports as a table that a teacher can open in Excel: a row for each file."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

from sheetlife.check.report import Report
from sheetlife.errors import OutputError
from sheetlife.files import PathLike, guard
from sheetlife.messages import fill, list_separator, message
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
    """The usual columns. The place and the cause are the first fault's, or else the doubt's."""
    words = wording(lang, "marking")["csv"]
    first, *others = (*report.faults, *report.doubts) or (None,)
    return {
        words["file"]: report.file,
        words["result"]: words["results"][report.verdict if report.is_readable else "unreadable"],
        words["faults"]: len(report.faults),
        words["sheet"]: (first and first.sheet) or "",
        words["cell"]: (first and first.cell) or "",
        words["kind"]: first.kind if first else "",
        words["cause"]: first.message if first else "",
        words["others"]: " | ".join(
            fill(words["doubt"], lang, doubt=it) if it in report.doubts else str(it)
            for it in others
        )[:30_000],
    }


def require_csv_destination(path: PathLike, force: bool = False) -> None:
    """`--csv *.xlsx`, with the table's name forgotten, must not cost a pupil's workbook."""
    if Path(path).suffix.lower() in (*SUFFIXES, ".xls") and not force:
        raise OutputError(message("marking.table_is_csv", path=path))
    guard.require_writable(path, force)


def write_csv(
    path: PathLike, rows: Iterable[Report | Row], lang: str = "en", *, force: bool = False
) -> None:
    """Each report gives its `report_row`. The columns are all that any row has, in order.

    The separator is the one that Excel expects where the language is spoken, and the byte order
    mark tells it that the file is UTF-8.
    """
    require_csv_destination(path, force)
    table = [report_row(row, lang) if isinstance(row, Report) else row for row in rows]
    headings = list(dict.fromkeys(heading for row in table for heading in row))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=list_separator(lang))
    writer.writerow(map(_kept_as_text, headings))
    writer.writerows([_kept_as_text(row.get(heading, "")) for heading in headings] for row in table)
    content = text.getvalue().encode("utf-8-sig", "replace")
    with guard.writing(path, force) as file:
        file.write(content)


def _kept_as_text(entry: str | int) -> str | int:
    """An apostrophe keeps a spreadsheet from running a name, or making a date of it."""
    return f"'{entry}" if isinstance(entry, str) and _NOT_TAKEN_FOR_TEXT.match(entry) else entry
