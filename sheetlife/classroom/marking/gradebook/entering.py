"""Enters results in a gradebook. A cell that the teacher has changed is never changed back."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count, product
from typing import TypeAlias

from sheetlife.classroom.assignment import Assignment
from sheetlife.classroom.marking.gradebook.columns import COMPUTED, WHO, NamedColumns
from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.tree import Node, Value
from sheetlife.workbook.edit import Editor

RowValues: TypeAlias = dict[str, Value]
"""A row's, by column."""


def enter(
    editor: Editor, table: NamedColumns, row: int, entries: RowValues, written: RowValues
) -> list[str]:
    """Gives the columns where the teacher's entry stays instead. `written` is brought up to date.

    A cell that the teacher has cleared stays empty until there is something new to put in it.
    """
    kept = []
    for column in (column for column in entries if column in table.cols):
        cell, new, last = table.cell(row, column), entries[column], written.get(column)
        now = table.typed(cell)
        if now == last or (now is None and new != last):
            if new != now:
                editor.put(table.sheet.name, cell, new)
            written[column] = new
        elif now != new:
            kept.append(column)
    return kept


def rows_of_pupils(table: NamedColumns, pupils: Iterable[Assignment]) -> dict[int, int]:
    """By their numbers. The teacher may have sorted, renumbered, renamed or deleted any."""
    free = {row: (table.value(row, "number"), table.value(row, "pupil")) for row in table.rows}
    rows: dict[int, int] = {}
    for (by_number, by_name), pupil in product(
        [(True, True), (False, True), (True, False)], pupils
    ):
        for row, (number, name) in free.items():
            is_hers = (not by_number or number == pupil.number) and (
                not by_name or name == pupil.pupil
            )
            if is_hers and pupil.number not in rows:
                rows[pupil.number] = row
                del free[row]
                break
    return rows


def add_row(editor: Editor, table: NamedColumns, pupil: Assignment, others: Iterable[int]) -> int:
    """In the first empty row below the other pupils', with their look and their formulas."""
    upward = sorted(others, reverse=True)
    row = next(row for row in count(upward[0] + 1) if not table.used(row))
    own = {table.cols.get(it): getattr(pupil, it) or None for it in WHO}
    for col in range(1, max(table.sheet.extent.col, *table.cols.values()) + 1):
        above = (table.typed(Cell(other, col)) for other in upward)
        formula = next((it for it in above if isinstance(it, Node)), None)
        is_for_points = col in table.cols.values() and col not in map(table.cols.get, COMPUTED)
        content = own.get(col, None if is_for_points else formula)
        editor.put(table.sheet.name, Cell(row, col), content, like=Cell(upward[0], col))
    return row


def enter_list(
    editor: Editor, table: NamedColumns, lines: Sequence[RowValues], written: dict[str, RowValues]
) -> None:
    """Lines are known by their first column. One that the teacher has added to keeps its row."""
    key = next(iter(table.cols))
    waiting = {str(line[key]): line for line in lines}
    ours, pinned = [], {}
    for row in table.rows:
        title = str(table.value(row, key))
        if title in written and _is_as_written(table, row, written[title]):
            ours.append(row)
        elif title in written:
            pinned[title] = written[title]
            gone: RowValues = {column: None for column in table.cols if column != key}
            enter(editor, table, row, waiting.pop(title, gone), pinned[title])
    for row, column in product(ours, table.cols):
        editor.put(table.sheet.name, table.cell(row, column), None)
    first = table.heading_row + 1
    free = (row for row in count(first) if row in ours or not table.used(row))
    for line, row in zip(waiting.values(), free, strict=False):
        for column in table.cols:
            like = table.cell(first, column) if row > table.sheet.extent.row else None
            editor.put(table.sheet.name, table.cell(row, column), line[column], like)
    written.clear()
    written.update(pinned | waiting)


def _is_as_written(table: NamedColumns, row: int, written: Mapping[str, Value]) -> bool:
    is_same = all(table.typed(table.cell(row, it)) == written.get(it) for it in table.cols)
    return is_same and table.used(row) <= set(table.cols.values())
