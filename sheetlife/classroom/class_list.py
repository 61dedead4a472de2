"""Reads a class list as teachers keep one: typed, saved as CSV, or in a workbook."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from io import StringIO
from pathlib import Path
from typing import NamedTuple

from sheetlife.errors import InputError, LimitError
from sheetlife.feedback import notices
from sheetlife.files import PathLike, decode, read_bytes
from sheetlife.formula.values import shown
from sheetlife.templates import LANGUAGES, wording
from sheetlife.workbook.read import SUFFIXES, read_workbook

MAX_PUPILS = 200
MAX_NAME = 100

_LONGEST_FILE = 1 << 20
_PARTS_OF_A_NAME = 3
_HEADER_WITHIN = 10
_NUMBERING = re.compile(r"^(?:\d{1,3}(?:[.),]\s*|\s+)|[-–—•*]\s+)(?=[^\W\d])")
_CLASS = re.compile(r"\d{1,2}[- ]?[«\"]?[^\W\d][»\"]?")
"""Such as 7Б."""
_RULING = " -–—=_;,|`"
"""A line of nothing but these is as good as blank."""
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))


class _Row(NamedTuple):
    line: int
    cells: list[str]


def read_class_list(path: PathLike) -> list[str]:
    """The pupils' names, in the file's order. Two pupils may have one name."""
    rows = _from_workbook(path) if Path(path).suffix.lower() in SUFFIXES else _from_text(path)
    columns, rows = _under_header(rows) or _without_header(path, rows)
    names = []
    for line, cells in rows:
        name = _joined([cells[col] for col in columns if col < len(cells)])
        try:
            if name and not _is_heading(name) and not _is_total(cells):
                names.append(tidy_name(_NUMBERING.sub("", name)))
        except InputError as error:
            raise type(error)(f"{path}: line {line}: {error}") from None
    if not names:
        raise InputError(f"{path}: there are no names in it; write one pupil on each line")
    if len(names) == 1 and names[0].count(",") > 1:
        raise InputError(f"{path}: the names are all on one line; write one pupil on each line")
    if len(names) > MAX_PUPILS:
        raise LimitError(f"{path}: it lists {len(names):,} pupils; the limit is {MAX_PUPILS}")
    return names


def tidy_name(name: str) -> str:
    """With single spaces, composed accents, and nothing that cannot be seen."""
    tidy = _tidy(name)
    if len(tidy) > MAX_NAME:
        raise LimitError(f"the name {tidy[:20]}… is longer than the limit of {MAX_NAME} characters")
    return tidy


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def _from_workbook(path: PathLike) -> list[_Row]:
    """The first sheet with a header or, if none has one, the first with anything on it."""
    book = read_workbook(path)
    tables = [
        _filled(
            _Row(int(line), list(map(shown, cells)))
            for line, cells in zip(sheet.rows, sheet.stored.tolist(), strict=True)
        )
        for sheet in map(book.sheet, book.sheet_names)
    ]
    return next(filter(_under_header, tables), None) or next(filter(None, tables), [])


def _from_text(path: PathLike) -> list[_Row]:
    text = _decoded(read_bytes(path, limit=_LONGEST_FILE), str(path))
    text = re.sub(r"\Asep=.\n", "\n", text)  # Excel's way to name the delimiter
    if delimiter := _delimiter(text):
        reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
        try:
            rows = [_Row(reader.line_num, cells) for cells in reader]
        except csv.Error as error:
            raise InputError(f"{path}: line {reader.line_num}: this is not CSV: {error}") from None
        for line, cells in rows:
            if any(cell.count("\n") and cell.count(delimiter) > 1 for cell in cells):
                raise InputError(f"{path}: a quotation mark before line {line} is never closed")
        return _filled(rows)
    text = re.sub(r'(?m)^("[^"\n]*)\n([^"\n]*")$', r"\1 \2\n", text)  # a break within a cell
    return _filled(_Row(line, [_unquoted(each)]) for line, each in enumerate(text.split("\n"), 1))


def _decoded(data: bytes, source: str) -> str:
    """Western Excel saves Windows-1252, in which José would be read as Josй."""
    text = decode(data, source)
    is_one_byte_each = len(text) + data.count(b"\r\n") == len(data)
    is_western = re.search("(?i)[a-z]", text) and not re.search("(?i)[а-яё]{3}", text)
    if is_one_byte_each and is_western:
        with suppress(UnicodeError):
            return text.encode("cp1251").decode("cp1252")
    return text


def _delimiter(text: str) -> str | None:
    """One that parts a header's cells, or else most lines. `Smith, John` is a name, not a row."""
    lines = [line for line in text.split("\n") if line.strip()]
    for delimiter in "\t;,|":
        split = (line.split(delimiter) for line in lines[:_HEADER_WITHIN] if delimiter in line)
        if any(_is_heading(cell) for cells in split for cell in cells):
            return delimiter
    for delimiter, sign in ("\t", r"\S\t"), (";", ";"), (",", r",(?! )"):
        parted = [line for line in lines if re.search(sign, line) and not line.startswith("=")]
        if 2 * len(parted) > len(lines):
            return delimiter
    return None


def _unquoted(line: str) -> str:
    match = re.fullmatch(r'\s*"((?:[^"]|"")*)"\s*', line)
    return match[1].replace('""', '"') if match else line


def _filled(rows: Iterable[_Row]) -> list[_Row]:
    tidied = (_Row(line, list(map(_tidy, cells))) for line, cells in rows)
    return [row for row in tidied if "".join(row.cells).strip(_RULING)]


def _under_header(rows: list[_Row]) -> tuple[list[int], list[_Row]] | None:
    """The columns that a header calls names, and the rows below it."""
    headers = [row for row in rows[:_HEADER_WITHIN] if any(map(_is_heading, row.cells))]
    if not headers:
        return None
    header = max(headers, key=lambda row: sum(map(bool, row.cells)))  # a title has one cell
    columns = [col for col, cell in enumerate(header.cells) if _is_heading(cell)]
    return columns, [row for row in rows if row.line > header.line]


def _without_header(path: PathLike, rows: list[_Row]) -> tuple[list[int], list[_Row]]:
    """The columns that hold words, rather than numbers, dates or addresses."""
    while rows and _is_title(rows[0].cells):
        title, *rows = rows
        notices.info("%s: line %d is taken for a title: %s", path, title.line, _joined(title.cells))
    filled = Counter(col for row in rows for col, cell in enumerate(row.cells) if cell)
    wordy = Counter(
        col for row in rows for col, cell in enumerate(row.cells) if _could_be_a_name(cell)
    )
    columns = sorted(col for col in filled if len(filled) == 1 or 2 * wordy[col] > len(rows))
    if rows and not 1 <= len(columns) <= _PARTS_OF_A_NAME:
        raise InputError(
            f"{path}: it is not clear which column holds the names: "
            "write one pupil on each line, or head that column Name"
        )
    if len(columns) > 1:
        example = _joined([cell for col, cell in enumerate(rows[0].cells) if col in columns])
        notices.info("%s: with no header, columns are joined into names like %s", path, example)
    return columns, rows


def _joined(parts: list[str]) -> str:
    """A list may give the full name as well as its parts."""
    parts = [part for part in parts if part]
    wholes = [p for p in parts if not any(set(p.split()) < set(q.split()) for q in parts)]
    return " ".join(wholes)


def _could_be_a_name(cell: str) -> bool:
    return len(cell) > 1 and not re.search(r"[\d@]", cell) and any(map(str.isalpha, cell))


def _is_heading(cell: str) -> bool:
    """`Last name` and `Ф. И. О. ученика` are headings of names; `Parent's name` is not."""
    words = set(_words(cell))
    is_initials = words >= {"ф", "и"}
    names = _vocabulary("name")
    return bool(is_initials or words & names) and words <= names | _vocabulary("beside_name")


def _is_title(cells: list[str]) -> bool:
    text = _joined(cells)
    is_alone = sum(map(bool, cells)) == 1
    names_a_class = _CLASS.fullmatch(text) or _vocabulary("title") & set(_words(text))
    return text.endswith(":") or bool(is_alone and names_a_class)


def _is_total(cells: list[str]) -> bool:
    return bool(_vocabulary("total") & set(_words(" ".join(cells))[:1]))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold().replace("ё", "е"))


@cache
def _vocabulary(kind: str) -> frozenset[str]:
    """In every language, since a list need not be in the handout's."""
    return frozenset(
        word for lang in LANGUAGES for word in wording(lang, "handout")["class_list"][kind].split()
    )
