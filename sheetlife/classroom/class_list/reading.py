"""Finds the pupils' names among the rows of a class list."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sheetlife.classroom.class_list import lines
from sheetlife.classroom.class_list.rows import (
    HEADER_WITHIN,
    ListRow,
    rows_of_sheets,
    rows_of_text,
    tidy,
)
from sheetlife.errors import InputError, LimitError
from sheetlife.feedback import notices
from sheetlife.files import PathLike, read_bytes
from sheetlife.files.decoding import UNICODE, decode, encoding_of, with_newlines
from sheetlife.handins import HandIn
from sheetlife.handins.converting import is_convertible
from sheetlife.messages import message
from sheetlife.workbook.read import SUFFIXES

MAX_PUPILS = 200
MAX_NAME = 100

_LONGEST_FILE = 1 << 20
_PARTS_OF_A_NAME = 3
_NAMES_SHOWN = 5
_NUMBERING = re.compile(r"^(?:\d{1,3}(?:[.),]\s*|\s+)|[-–—•*]\s+)(?=[^\W\d])")
_DOCUMENT = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0|%PDF-")
_MARKUP = re.compile(r"\s*(?:\{\\rtf|<(?:\?xml|!doctype|html|head|meta|body|table)\b)", re.I)
"""TextEdit saves RTF, and a school system's ".xls" may be a web page."""


def read_class_list(path: PathLike) -> list[str]:
    """The pupils' names in a text, a CSV file or a workbook, in order. Two may have one name."""
    is_old_workbook = is_convertible(HandIn(str(path), Path(path).name))  # an ".xls" may be text
    if Path(path).suffix.lower() not in SUFFIXES and not is_old_workbook:
        return parse_class_list(read_bytes(path, limit=_LONGEST_FILE), str(path))
    sheets = rows_of_sheets(path)
    # The first sheet with a header or, if none has one, the first with anything on it.
    rows = next(filter(_under_header, sheets), None) or next(filter(None, sheets), [])
    return _names(rows, str(path))


def parse_class_list(content: str | bytes, source: str | None = None) -> list[str]:
    """The pupils' names in a pasted text, or in the bytes of a text file called `source`."""
    source = source or message("class_list.the_list")
    if len(content) > _LONGEST_FILE:
        raise LimitError(message("class_list.too_long", source=source, limit=_LONGEST_FILE))
    if isinstance(content, str):
        return _names_in_text(with_newlines(content), source)
    if _DOCUMENT.match(content):
        raise InputError(message("class_list.document", source=source))
    encoding = encoding_of(content)
    names = _names_in_text(decode(content, source, encoding), source)
    if encoding not in UNICODE:
        _show_guessed([name for name in names if not name.isascii()], source)
    return names


def tidy_name(name: str) -> str:
    """With single spaces, composed accents, and nothing that cannot be seen."""
    name = tidy(name)
    if len(name) > MAX_NAME:
        raise LimitError(message("class_list.long_name", name=name[:20], limit=MAX_NAME))
    return name


def _names_in_text(text: str, source: str) -> list[str]:
    if _MARKUP.match(text):
        raise InputError(message("class_list.document", source=source))
    return _names(rows_of_text(text, source), source)


def _show_guessed(names: list[str], source: str) -> None:
    """Shows names whose code page was guessed. If most lack a first capital, it was misguessed."""
    if 2 * sum(name[0].isupper() for name in names) < len(names):
        raise InputError(message("class_list.unknown_code_page", source=source))
    if names:
        shown = ", ".join(names[:_NAMES_SHOWN])
        notices.warning(message("class_list.guessed_code_page", source=source, names=shown))


def _names(rows: list[ListRow], source: str) -> list[str]:
    columns, rows = _under_header(rows) or _without_header(rows, source)
    names = []
    for line, cells in _without_remarks(rows, source):
        name = _joined([cells[col] for col in columns if col < len(cells)])
        try:
            if name and not lines.is_heading(name):
                names.append(tidy_name(_NUMBERING.sub("", name)))
        except LimitError as error:
            raise LimitError(
                message("class_list.at", source=source, line=line, cause=error)
            ) from None
    if not names:
        raise InputError(message("class_list.no_names", source=source))
    if len(names) == 1 and names[0].count(",") > 1:
        raise InputError(message("class_list.one_line", source=source))
    if len(names) > MAX_PUPILS:
        raise LimitError(
            message("class_list.too_many", source=source, count=len(names), limit=MAX_PUPILS)
        )
    return names


def _without_remarks(rows: list[ListRow], source: str) -> Iterator[ListRow]:
    """Without totals, teachers and signatures. Each but a total is told: it may be a pupil."""
    # Where most rows look like remarks, that is just how the pupils are written.
    labelled = [row for row in rows if lines.is_remark(row.cells) and not lines.is_staff(row.cells)]
    has_labels = 2 * len(labelled) > len(rows) + 1
    teacher_is_next = False
    for index, row in enumerate(rows):
        text = _joined(row.cells)
        is_numbered = bool(_NUMBERING.match(text))
        is_staff = not is_numbered and lines.is_staff(row.cells)
        if lines.is_total(row.cells):
            continue
        if is_staff or teacher_is_next or (not has_labels and lines.is_remark(row.cells)):
            notices.warning(message("class_list.no_pupil", source=source, line=row.line, text=text))
        else:
            yield row
        # Above the names, a line such as `Teacher:` is more likely a blank to fill in.
        teacher_is_next = is_staff and text.endswith(":") and index >= max(len(rows) - 3, 1)


def _under_header(rows: list[ListRow]) -> tuple[list[int], list[ListRow]] | None:
    """The columns that a header calls names, and the rows below it."""
    headers = [
        row
        for index, row in enumerate(rows[:HEADER_WITHIN])
        if any(map(lines.is_heading, row.cells)) and not _is_among_pupils(row, rows[:index])
    ]
    if not headers:
        return None
    header = max(headers, key=lambda row: sum(map(bool, row.cells)))  # a title has one cell
    columns = [col for col, cell in enumerate(header.cells) if lines.is_heading(cell, True)]
    return columns, [row for row in rows if row.line > header.line]


def _is_among_pupils(row: ListRow, above: list[ListRow]) -> bool:
    """Whether `Schüler;Anna` is a pupil of that name: the row above is filled just as it is."""
    if not above or sum(map(bool, row.cells)) < 2 or sum(map(lines.is_heading, row.cells)) > 1:
        return False
    before = above[-1].cells
    is_remark = lines.is_remark(before) or any(lines.is_title([cell]) for cell in before[:1])
    return _kinds(before) == _kinds(row.cells) and not is_remark


def _without_header(rows: list[ListRow], source: str) -> tuple[list[int], list[ListRow]]:
    """The columns that hold words, rather than numbers, dates or addresses."""
    while rows and (lines.is_title(rows[0].cells) or _heads_numbers(rows)):
        (line, cells), *rows = rows
        notices.info(message("class_list.title", source=source, line=line, text=_joined(cells)))
    pupils = [row for row in rows if not (lines.is_total(row.cells) or lines.is_staff(row.cells))]
    filled = Counter(col for row in pupils for col, cell in enumerate(row.cells) if cell)
    wordy = Counter(
        col for row in pupils for col, cell in enumerate(row.cells) if lines.could_be_a_name(cell)
    )
    columns = sorted(col for col in filled if len(filled) == 1 or 2 * wordy[col] > len(pupils))
    if pupils and not 1 <= len(columns) <= _PARTS_OF_A_NAME:
        raise InputError(message("class_list.which_column", source=source))
    if len(columns) > 1:
        example = _joined([cell for col, cell in enumerate(pupils[0].cells) if col in columns])
        notices.info(message("class_list.joined", source=source, example=example))
    return columns, rows


def _heads_numbers(rows: list[ListRow]) -> bool:
    """A header in an unknown language: it has no digit, and a word above a column of numbers."""
    first, *below = (_kinds(row.cells) for row in rows[:4])
    if len(below) < 2 or "number" in first or first.count("word") < 2:
        return False
    # A dash or a letter there is a pupil's missing mark.
    headed = [col for col, cell in enumerate(rows[0].cells) if re.search(r"\w\W*\w|[#№]", cell)]
    return any(all(kinds[col : col + 1] == ["number"] for kinds in below) for col in headed)


def _kinds(cells: list[str]) -> list[str]:
    """For each cell: `number` if it has a digit or is an address, else `word`, or nothing."""
    return ["number" if re.search(r"[\d@]", cell) else cell and "word" for cell in cells]


def _joined(parts: list[str]) -> str:
    """A list may give the full name as well as its parts."""
    parts = [part for part in parts if part]
    wholes = [p for p in parts if not any(set(p.split()) < set(q.split()) for q in parts)]
    return " ".join(wholes)
