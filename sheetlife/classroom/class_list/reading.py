"""Finds the pupils' names in a class list, or the question that the teacher must answer first."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypedDict, Unpack

from sheetlife.classroom.class_list import lines
from sheetlife.classroom.class_list.columns import Block, chosen_columns, header_of, plain_columns
from sheetlife.classroom.class_list.rows import ListRow, rows_of_sheets, rows_of_text, tidy
from sheetlife.errors import InputError, LimitError
from sheetlife.feedback import notices
from sheetlife.files import PathLike, read_bytes
from sheetlife.files.decoding import UNICODE, decode, encoding_of, with_newlines
from sheetlife.formula.addresses import column_letters
from sheetlife.handins import HandIn, collect
from sheetlife.handins.converting import is_convertible
from sheetlife.messages import message
from sheetlife.workbook.read import SUFFIXES

MAX_PUPILS = 200
MAX_NAME = 100

ENCODINGS = ("cp1251", "cp866", "koi8-r", "cp1252", "cp1250", "utf-8", "utf-16-le")
"""Those that the teacher is offered, where a text does not tell its own."""

_LONGEST_FILE = 1 << 20
_SHOWN = 5
_NUMBER = re.compile(r"\d{1,3}[.)]?")
_WORD = re.compile(r"[^\W\d_]{4}")
_DOCUMENT = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0|%PDF-")
_MARKUP = re.compile(r"\s*(?:\{\\rtf|<(?:\?xml|!doctype|html|head|meta|body|table)\b)", re.I)
"""TextEdit saves RTF, and a school system's ".xls" may be a web page."""


class Choice(TypedDict, total=False):
    """The teacher's answers. None is as good as left out."""

    sheet: str | None
    columns: str | None
    """Letters or headings: `B,C` joins two, and `B;E` takes two lists that stand side by side."""
    lines: str | None
    """Those that are pupils, such as `3-28,30`."""
    encoding: str | None


@dataclass(frozen=True)
class ClassList:
    """A class list as a table, and what is taken from it."""

    source: str
    rows: Sequence[ListRow]
    sheets: Sequence[str] = ()
    sheet: str | None = None
    encoding: str | None = None
    """If it was guessed or chosen."""
    header: ListRow | None = None
    blocks: Sequence[Block] = ()
    """The columns that make up a name, for each of the lists that stand side by side."""
    taken: Sequence[ListRow] = ()
    question: str | None = None
    """What must be chosen before the names may be used."""
    choice: Choice = field(default_factory=Choice)

    @property
    def entries(self) -> list[tuple[int, str]]:
        """The line and the whole text of each name, with whatever else its cells hold."""
        named = ((row.line, _text_in(row, block)) for block in self.blocks for row in self.taken)
        return [(line, lines.unnumbered(text)) for line, text in named if text]

    @property
    def names(self) -> list[str]:
        """In order. Two may be the same."""
        return [lines.name_alone(text) for _, text in self.entries]

    @property
    def encodings(self) -> list[str]:
        """Those to choose from. A text that tells its own has none."""
        return list(dict.fromkeys([self.encoding, *ENCODINGS])) if self.encoding else []

    def settled(self) -> list[str]:
        """The names, once nothing is in question and all is within the limits."""
        source, names = self.source, self.names
        if len(self.rows) == 1 and " ".join(self.rows[0].cells).count(",") > 1:
            raise InputError(message("class_list.one_line", source=source))
        if self.question:
            raise InputError(self.question)
        if not names:
            raise InputError(message("class_list.no_names", source=source))
        if len(names) > MAX_PUPILS:
            raise LimitError(
                message("class_list.too_many", source=source, count=len(names), limit=MAX_PUPILS)
            )
        for (line, _), name in zip(self.entries, names, strict=True):
            try:
                tidy_name(name)
            except LimitError as error:
                cause = message("class_list.at", source=source, line=line, cause=error)
                raise LimitError(cause) from None
        for doubt in _doubts(self):
            notices.warning(doubt)
        return names


def read_class_list(path: PathLike, **choice: Unpack[Choice]) -> list[str]:
    """The pupils' names in a text, a CSV file or a workbook, in order. Two may have one name.

    Where they are not plain, an `InputError` shows what there is to choose from.
    """
    return open_class_list(Path(path), **choice).settled()


def parse_class_list(
    content: str | bytes, source: str | None = None, **choice: Unpack[Choice]
) -> list[str]:
    """The pupils' names in a pasted text, or in the bytes of a text file called `source`."""
    return open_class_list(content, source, **choice).settled()


def open_class_list(
    given: Path | str | bytes, source: str | None = None, **choice: Unpack[Choice]
) -> ClassList:
    """A file, a pasted text or its bytes as a table, with the names or else a question."""
    if isinstance(given, Path):
        source = str(given)
        if given.suffix.lower() in SUFFIXES or is_convertible(HandIn(source, given.name)):
            return _chosen(_of_workbook(given, choice.get("sheet")), choice)
        given = read_bytes(given, limit=_LONGEST_FILE)  # an ".xls" may be text
    source = source or message("class_list.the_list")
    if len(given) > _LONGEST_FILE:
        raise LimitError(message("class_list.too_long", source=source, limit=_LONGEST_FILE))
    if isinstance(given, str):
        return _chosen(_of_text(with_newlines(given), source), choice)
    if _DOCUMENT.match(given):
        raise InputError(message("class_list.document", source=source))
    return _of_bytes(given, source, choice)


def tidy_name(name: str) -> str:
    """With single spaces, composed accents, and nothing that cannot be seen."""
    name = tidy(name)
    if len(name) > MAX_NAME:
        raise LimitError(message("class_list.long_name", name=name[:20], limit=MAX_NAME))
    return name


def _of_workbook(path: Path, wanted: str | None) -> ClassList:
    with collect(path) as pile:
        sheets = rows_of_sheets(pile.workbooks[0])
    lists = [name for name, rows in sheets.items() if len(rows) > 1] or list(sheets)
    sheet = next((it for it in sheets if it.casefold() == (wanted or "").casefold()), None)
    first = sheet or next(iter(lists), "")
    table = ClassList(str(path), sheets.get(first, []), list(sheets), first)
    if sheet is None and (wanted or len(lists) > 1):
        shown = [_offer(name, sheets[name][-1].cells) for name in sheets]
        return replace(
            table, question=message("class_list.which_sheet", source=path, choices=shown)
        )
    return table


def _of_text(text: str, source: str) -> ClassList:
    if _MARKUP.match(text):
        raise InputError(message("class_list.document", source=source))
    return ClassList(source, rows_of_text(text, source))


def _of_bytes(content: bytes, source: str, choice: Choice) -> ClassList:
    """Names that come out with no capitals are not plain, whatever the encoding was taken for."""
    encoding = choice.get("encoding") or encoding_of(content)
    table = ClassList(source, [], encoding=ENCODINGS[0])
    if encoding:
        try:
            text = decode(content, source, encoding).removeprefix("\ufeff")
        except LookupError:
            raise InputError(message("class_list.no_encoding", name=encoding)) from None
        table = _chosen(_of_text(text, source), choice)
        if encoding in UNICODE and not choice.get("encoding"):
            return table
        table = replace(table, encoding=encoding)
        foreign = [name for name in table.names if not name.isascii()]
        if choice.get("encoding") or 2 * sum(it[0].isupper() for it in foreign) >= len(foreign):
            return table
    readings = []
    for each in ENCODINGS:
        with suppress(InputError):
            if (last := decode(content, source, each).strip().rpartition("\n")[2]).isprintable():
                readings.append(_offer(each, [last]))
    if not readings:
        raise InputError(message("decoding.not_text", source=source))
    question = message("class_list.which_encoding", source=source, choices=readings)
    return replace(table, question=question)


def _chosen(table: ClassList, choice: Choice) -> ClassList:
    """With the columns and the rows that were chosen, or else those that are plain."""
    header = header_of(table.rows, choice.get("columns"))
    table = replace(table, header=header, choice=choice)
    below = [row for row in table.rows if not header or row.line > header.line]
    if wanted := choice.get("lines"):
        runs = _runs(wanted)
        below = [row for row in table.rows if any(row.line in run for run in runs)]
    else:
        below = [row for row in below if not row.is_hidden]
    if columns := choice.get("columns"):
        blocks = chosen_columns(columns, header, table.rows)
    else:
        likely = below if wanted else _pupils_among(below, None)
        blocks = plain_columns(header, likely, is_chosen=bool(wanted))
    if blocks:
        taken = below if wanted else _pupils_among(below, blocks[0])
        return replace(table, blocks=blocks, taken=taken)
    question = message("class_list.which_columns", source=table.source, choices=_offers(below))
    return replace(table, taken=below, question=table.question or (question if below else None))


def _pupils_among(rows: list[ListRow], block: Block | None) -> list[ListRow]:
    """A row is judged by its name, and by what stands in place of its number; never by a note."""
    firsts = [next(filter(None, row.cells)) for row in rows]
    is_numbered = [bool(_NUMBER.fullmatch(it)) or lines.unnumbered(it) != it for it in firsts]

    def text(row: ListRow, first: str, numbered: bool) -> str:
        words = next((cell for cell in row.cells if not _NUMBER.fullmatch(cell or "0")), "")
        is_in_place_of_number = any(is_numbered) and not numbered and _WORD.search(first)
        return first if is_in_place_of_number else (block and _text_in(row, block)) or words

    oddities = lines.oddities(list(map(text, rows, firsts, is_numbered)), is_numbered)
    return [row for row, odd in zip(rows, oddities, strict=True) if odd < 2]


def _doubts(table: ClassList) -> Iterator[str]:
    """All that was left out or guessed, but for a header."""
    source, choice, taken = table.source, table.choice, {row.line for row in table.taken}
    for row in () if choice.get("lines") else table.rows:
        if row.line not in taken and not row.is_hidden and row != table.header:
            text = " ".join(filter(None, row.cells))
            yield message("class_list.no_pupil", source=source, line=row.line, text=text)
    if hidden := [row for row in table.rows if row.is_hidden and row.line not in taken]:
        yield message("class_list.hidden", source=source, count=len(hidden))
    if cut := [name for _, text in table.entries if (name := lines.name_alone(text)) != text]:
        yield message("class_list.asides", source=source, names=cut[:_SHOWN])
    foreign = [name for name in table.names if not name.isascii()][:_SHOWN]
    if foreign and table.encoding and not choice.get("encoding"):
        yield message("class_list.guessed", source=source, encoding=table.encoding, names=foreign)


def _text_in(row: ListRow, block: Block) -> str:
    """A list may give the full name as well as its parts."""
    parts = [row.cell(col) for col in block if row.cell(col)]
    return " ".join(p for p in parts if not any(set(p.split()) < set(q.split()) for q in parts))


def _runs(wanted: str) -> list[range]:
    runs = [
        re.fullmatch(r"(\d{1,7})(?:(-)(\d{0,7}))?", it) for it in wanted.replace(",", " ").split()
    ]
    if not all(runs):
        raise InputError(message("class_list.bad_lines", lines=wanted))
    ends = ((int(it[1]), int(it[3] or 10**7) if it[2] else int(it[1])) for it in runs if it)
    return [range(first, last + 1) for first, last in ends]


def _offers(rows: Sequence[ListRow]) -> list[str]:
    """Each column that has words in it, with its first cells."""
    width = max((len(row.cells) for row in rows), default=0)
    columns = [[row.cell(col) for row in rows if row.cell(col)] for col in range(width)]
    wordy = [(col, it) for col, it in enumerate(columns) if re.search(r"[^\W\d]", "".join(it))]
    return [_offer(column_letters(col + 1), cells[:2]) for col, cells in wordy[:12]]


def _offer(name: str, samples: Sequence[str]) -> str:
    return f"{name} ({' / '.join(sample[:40] for sample in samples if sample)[:70]})"
