"""Which columns of a class list make up the names: those that are plain, or those chosen."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from sheetlife.classroom.class_list import lines
from sheetlife.classroom.class_list.rows import HEADER_WITHIN, ListRow
from sheetlife.errors import InputError
from sheetlife.formula.addresses import column_letters
from sheetlife.messages import message

Block: TypeAlias = Sequence[int]
"""Columns, from 0, whose cells are joined into one name."""


def header_of(rows: Sequence[ListRow], chosen: str | None) -> ListRow | None:
    """The widest row near the top with a heading of names, unless it may have pupils above it."""
    named = {part.casefold() for block in _parts(chosen or "") for part in block if len(part) > 2}
    top = rows[:HEADER_WITHIN]
    oddities = lines.oddities([" ".join(row.cells) for row in rows], [False] * len(rows))
    headers = [
        row
        for at, row in enumerate(top)
        if any(lines.is_heading(cell) or cell.casefold() in named for cell in row.cells)
        and all(oddities[above] or _width(top[above]) < _width(row) for above in range(at))
    ]
    return max(headers, key=_width, default=None)


def plain_columns(header: ListRow | None, rows: Sequence[ListRow], is_chosen: bool) -> list[Block]:
    """Those that a header calls names, or the only one with words. Empty if it is not plain.

    `is_chosen` says that the teacher has vouched for the rows.
    """
    width = max((len(row.cells) for row in rows), default=0)
    filled = [col for col in range(width) if any(row.cell(col) for row in rows)]
    wordy = [col for col in filled if any(lines.could_be_a_name(row.cell(col)) for row in rows)]
    if len(filled) == 1 and not (header and _width(header) > 1):
        return [filled]
    if header is None:
        has_digits = [any(re.search(r"[\d@]", cell) for cell in row.cells) for row in rows[:3]]
        may_be_a_header = has_digits == [False, True, True] and _width(rows[0]) > 1
        return [wordy] if len(wordy) == 1 and (is_chosen or not may_be_a_header) else []
    headed = [col for col in wordy if lines.is_heading(header.cell(col), in_header=True)]
    headings = [header.cell(col).casefold() for col in headed]
    if len(set(headings)) == len(headings):
        return [headed] if headed else []
    # A heading that comes twice is a parent's, unless a second column of numbers comes with it.
    starts = [col for col in filled if all(re.fullmatch(r"\d*\.?", it.cell(col)) for it in rows)]
    starts = [col for col in starts if header.cell(col) == header.cell(starts[0])]
    ends = [*starts[1:], width]
    blocks = [
        [col for col in headed if at < col < end] for at, end in zip(starts, ends, strict=False)
    ]
    titles = [[header.cell(col).casefold() for col in block] for block in blocks]
    is_repeated = len(blocks) > 1 and all(each * len(blocks) == headings for each in titles)
    return list(blocks) if is_repeated else []


def chosen_columns(wanted: str, header: ListRow | None, rows: Sequence[ListRow]) -> list[Block]:
    """From letters, numbers or headings: `B,C` joins two, and `B;E` makes two blocks."""
    width = max((len(row.cells) for row in rows), default=1)
    known = {cell.casefold(): col for col, cell in enumerate(header.cells if header else ())}
    known |= {str(col + 1): col for col in range(width)}
    known |= {column_letters(col + 1).casefold(): col for col in range(width)}
    if wanted.casefold() in known:  # a heading may have commas of its own
        return [[known[wanted.casefold()]]]
    for part in (part for block in _parts(wanted) for part in block):
        if part.casefold() not in known:
            raise InputError(message("class_list.no_column", name=part, last=column_letters(width)))
    return [[known[part.casefold()] for part in block] for block in _parts(wanted)]


def _parts(wanted: str) -> list[list[str]]:
    blocks = ([it.strip() for it in block.split(",") if it.strip()] for block in wanted.split(";"))
    return list(filter(None, blocks))


def _width(row: ListRow) -> int:
    return sum(map(bool, row.cells))
