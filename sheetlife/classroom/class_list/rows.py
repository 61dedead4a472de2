"""A class list's text or workbook as rows of tidy cells."""

import csv
import re
import unicodedata
from collections.abc import Iterable
from io import StringIO
from typing import NamedTuple

from sheetlife.classroom.class_list.lines import is_heading, is_remark, is_staff
from sheetlife.errors import InputError
from sheetlife.files import PathLike
from sheetlife.formula.values import shown
from sheetlife.handins import read_handed_in
from sheetlife.messages import message

HEADER_WITHIN = 10
"""How many rows from the top a header is sought."""

_RULING = " -–—=_;,|`"
"""A line of nothing but these is as good as blank."""
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))


class ListRow(NamedTuple):
    """A line that is not blank, with its number in the file."""

    line: int
    cells: list[str]


def tidy(text: str) -> str:
    """With single spaces, composed accents, and nothing that cannot be seen."""
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def rows_of_sheets(path: PathLike) -> list[list[ListRow]]:
    """The rows of each sheet of a workbook."""
    book = read_handed_in(path)
    return [
        _filled(
            ListRow(int(line), list(map(shown, cells)))
            for line, cells in zip(sheet.rows, sheet.stored.tolist(), strict=True)
        )
        for sheet in map(book.sheet, book.sheet_names)
    ]


def rows_of_text(text: str, source: str) -> list[ListRow]:
    """Cut at the delimiter if the text has one, and else a cell a line."""
    text = re.sub(r"\A\ufeff?sep=.\n", "\n", text)  # Excel's way to name the delimiter
    if delimiter := _delimiter(text):
        reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
        try:
            rows = [ListRow(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise InputError(
                message("class_list.not_csv", source=source, line=reader.line_num, cause=str(error))
            ) from None
        for line, cells in rows:
            if any(cell.count("\n") and cell.count(delimiter) > 1 for cell in cells):
                raise InputError(message("class_list.open_quote", source=source, line=line))
        return _filled(rows)
    text = re.sub(r'(?m)^("[^"\n]*)\n([^"\n]*")$', r"\1 \2\n", text)  # a break within a cell
    return _filled(
        ListRow(line, [_unquoted(each)]) for line, each in enumerate(text.split("\n"), 1)
    )


def _delimiter(text: str) -> str | None:
    """One that parts a header's cells, or else most lines. `Smith, John` is a name, not a row."""
    lines = [line for line in text.split("\n") if line.strip()]
    for delimiter in "\t;,|":
        split = (line.split(delimiter) for line in lines[:HEADER_WITHIN] if delimiter in line)
        if any(is_heading(cell) for cells in split for cell in cells):
            return delimiter
    lines = [line for line in lines if not (is_staff([line]) or is_remark([line]))]
    for delimiter, sign in ("\t", r"\S\t"), (";", ";"), (",", r",(?! )"):
        parted = [line for line in lines if re.search(sign, line) and not line.startswith("=")]
        if 2 * len(parted) > len(lines):
            return delimiter
    return None


def _unquoted(line: str) -> str:
    match = re.fullmatch(r'\s*"((?:[^"]|"")*)"\s*', line)
    return match[1].replace('""', '"') if match else line


def _filled(rows: Iterable[ListRow]) -> list[ListRow]:
    tidied = (ListRow(line, list(map(tidy, cells))) for line, cells in rows)
    return [row for row in tidied if "".join(row.cells).strip(_RULING)]
