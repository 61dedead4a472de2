"""A class list's text or workbook as rows of tidy cells."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from io import StringIO
from typing import NamedTuple

from sheetlife.classroom.class_list.lines import is_heading
from sheetlife.errors import InputError
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import shown
from sheetlife.handins import HandIn
from sheetlife.messages import message
from sheetlife.workbook.read.hidden import hidden_rows

HEADER_WITHIN = 10
"""How many rows from the top a header is sought."""

_RULING = " -–—=_;,|`"
"""A line of nothing but these is as good as blank."""
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))

_AFTER_A_COMMA = re.compile(r"(?:\d+\S? )?+(\S+ [^,]+), (?!(?:[JS]r|I+)\.?$)(.+)")
"""`Ann Lee, dyslexia`, but not `Lee, Ann`."""


class ListRow(NamedTuple):
    """A line that is not blank, with its number in the file."""

    line: int
    cells: list[str]
    is_hidden: bool = False

    def cell(self, col: int) -> str:
        """Empty past the row's end."""
        return self.cells[col] if col < len(self.cells) else ""


def tidy(text: str) -> str:
    """With single spaces, composed accents, and nothing that cannot be seen."""
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def rows_of_sheets(file: HandIn) -> dict[str, list[ListRow]]:
    """The rows of each sheet that is not hidden or empty."""
    book, sheets = file.read(), {}
    for name, hidden in hidden_rows(file.converted or file.stored_at).items():
        sheet = book.sheet(name)
        sheets[name] = _filled(
            ListRow(
                line,
                _in_their_columns(sheet.cols.tolist(), cells),
                any(line in it for it in hidden),
            )
            for line, cells in zip(sheet.rows.tolist(), sheet.stored.tolist(), strict=True)
        )
    return {name: rows for name, rows in sheets.items() if rows}


def _in_their_columns(cols: list[int], values: list[Value]) -> list[str]:
    """A sheet leaves its empty columns out, but the teacher counts them."""
    texts = {col: text for col, value in zip(cols, values, strict=True) if (text := shown(value))}
    return [texts.get(col, "") for col in range(1, max(texts, default=0) + 1)]


def rows_of_text(text: str, source: str) -> list[ListRow]:
    """Cut at the delimiter if the text has one. Else a line is a name, and maybe a note."""
    text = re.sub(r"\A\ufeff?sep=.\n", "\n", text)  # Excel's way to name the delimiter
    if delimiter := _delimiter(text):
        reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
        try:
            rows = [ListRow(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise InputError(
                message("class_list.not_csv", source=source, line=reader.line_num, cause=str(error))
            ) from None
        for line, cells, _ in rows:
            if any(cell.count("\n") and cell.count(delimiter) > 1 for cell in cells):
                raise InputError(message("class_list.open_quote", source=source, line=line))
        return _filled(rows)
    text = re.sub(r'(?m)^("[^"\n]*)\n([^"\n]*")$', r"\1 \2\n", text)  # a break within a cell
    lines = [_unquoted(line).strip() for line in text.split("\n")]
    with_comma = [line for line in lines if ", " in line]
    has_notes = 2 * sum(bool(_AFTER_A_COMMA.fullmatch(it)) for it in with_comma) > len(with_comma)
    parted = (has_notes and _AFTER_A_COMMA.fullmatch(line) for line in lines)
    cut = (
        list(it.groups()) if it else line.split("\t")
        for it, line in zip(parted, lines, strict=True)
    )
    return _filled(ListRow(number, each) for number, each in enumerate(cut, 1))


def _delimiter(text: str) -> str | None:
    """One that parts a header's cells, or else most lines. `Smith, John` is a name, not a row."""
    lines = [line for line in text.split("\n") if line.strip()]
    for delimiter in "\t;,|":
        split = (line.split(delimiter) for line in lines[:HEADER_WITHIN] if delimiter in line)
        if any(is_heading(cell) for cells in split for cell in cells):
            return delimiter
    for delimiter, sign in ("\t", r"\S\t"), (";", ";"), (",", r",(?! )"):
        parted = [line for line in lines if re.search(sign, line) and not line.startswith("=")]
        if 2 * len(parted) >= len(lines) > 0:
            return delimiter
    return None


def _unquoted(line: str) -> str:
    match = re.fullmatch(r'\s*"((?:[^"]|"")*)"\s*', line)
    return match[1].replace('""', '"') if match else line


def _filled(rows: Iterable[ListRow]) -> list[ListRow]:
    tidied = (row._replace(cells=list(map(tidy, row.cells))) for row in rows)
    return [row for row in tidied if "".join(row.cells).strip(_RULING)]
