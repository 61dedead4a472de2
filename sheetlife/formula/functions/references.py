"""Functions that make references, or tell where one is."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, Cell
from sheetlife.formula.functions.coercion import (
    aligned,
    as_numbers,
    integers,
    is_lone,
    not_a_range,
    not_in_calc,
)
from sheetlife.formula.functions.entry import (
    Context,
    Evaluator,
    Function,
    Signature,
    Takes,
    of_ranges,
)
from sheetlife.formula.functions.settings import has_failed
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import (
    OMITTED,
    Corners,
    Operand,
    Reference,
    Union,
    agreed,
    common,
    size,
)
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import ERROR, Ints, Values
from sheetlife.messages import message


def _lines(axis: int, context: Evaluator, area: Operand = OMITTED) -> Values:
    """ROW and COLUMN."""
    area = context.caller if area is OMITTED else area
    if not isinstance(area, Reference):
        return not_a_range(area)
    first = (area.top, area.left)[axis]
    count = 1 if area.is_one_cell else common((area.heights, area.widths)[axis])
    if len(first) > 1:
        context.require_room(count)
    return Values.numbers(np.expand_dims(first + np.arange(count)[:, None], 1 - axis))


def _count(axis: int, context: Context, array: Operand) -> Values:
    """ROWS and COLUMNS."""
    if isinstance(array, Union):
        return Values.of(ErrorValue.REF)
    not_in_calc(context, isinstance(array, Values) and is_lone(array) and array.kind != ERROR)
    count = Values.numbers(size(array)[axis][None, None])
    return count.unless_failed(array) if isinstance(array, Values) and array.is_single else count


def _whole(numbers: Values) -> Ints:
    return integers(numbers.number)


def _index(
    context: Evaluator,
    table: Operand,
    row: Values,
    col: Values | None = None,
    which: Values = OMITTED,
) -> Operand:
    """A position of 0 takes the whole row or column. Of a range, the result is a reference."""
    if isinstance(table, Union) or which is not OMITTED:
        table = _area_of(context, table, which)
    heights, widths = size(table)
    wanted = [as_numbers(context, position) for position in (row, OMITTED if col is None else col)]
    if col is None and agreed(heights == 1):
        wanted.reverse()
    wanted = aligned(*wanted)
    down, across = map(_whole, wanted)
    beyond = (down > heights) | (across > widths)
    if col is None and isinstance(table, Reference):
        unclear = (heights > 1) & (widths > 1) & (down != 0)
        if unclear.any() and context.in_excel():  # to Calc, INDEX(A1:C3,2) is the second row
            beyond = beyond | unclear
    failure = Values.of(None).where(beyond, ErrorValue.REF)
    negative = (wanted[0].number < 0) | (wanted[1].number < 0)
    failure = failure.where(negative, ErrorValue.VALUE).unless_failed(*wanted)
    if isinstance(table, Values) and is_lone(table):
        failure = failure.unless_failed(table)
    if down.shape[:2] != (1, 1) or across.shape[:2] != (1, 1):
        return _elements(context, table, down, across).unless_failed(failure)
    if has_failed(failure):
        return failure
    if isinstance(table, Reference):
        top, bottom = _narrowed(table.top, table.bottom, down.ravel())
        left, right = _narrowed(table.left, table.right, across.ravel())
        return Reference(table.sheet, top, left, bottom, right)
    if agreed(down == 0):
        down = np.arange(1, heights.item() + 1)[:, None, None]
    if agreed(across == 0):
        across = np.arange(1, widths.item() + 1)[None, :, None]
    if max(down.shape[2], across.shape[2]) > 1:
        context.require_room(len(down) * across.shape[1])
    return _elements(context, table, down, across)


def _area_of(context: Context, table: Operand, which: Values) -> Operand:
    numbers = as_numbers(context, Values.of(1.0) if which is OMITTED else which)
    if not numbers.is_single:
        raise Obstacle("unsure", message("formula.array_of_references"))
    if has_failed(numbers):
        return numbers
    areas = table.parts if isinstance(table, Union) else (table,)
    nth = common(np.clip(_whole(numbers), 0, len(areas) + 1))
    if not 1 <= nth <= len(areas):
        return Values.of(ErrorValue.REF if nth else ErrorValue.VALUE)
    return areas[nth - 1]


def _narrowed(first: Ints, last: Ints, position: Ints) -> tuple[Ints, Ints]:
    line = first + position - 1
    if position.all():
        return line, line
    return np.where(position, line, first), np.where(position, line, last)


def _elements(context: Evaluator, table: Operand, down: Ints, across: Ints) -> Values:
    heights, widths = size(table)
    down, across = np.clip(down, 1, heights) - 1, np.clip(across, 1, widths) - 1
    if isinstance(table, Reference):
        return context.cells(table.sheet, table.top + down, table.left + across)
    values = context.table(table)
    return values[down, across, np.arange(values.shape[2])]


def _offset(
    context: Evaluator,
    area: Operand,
    down: Values,
    across: Values,
    height: Values = OMITTED,
    width: Values = OMITTED,
) -> Operand:
    if not isinstance(area, Reference):
        return not_a_range(area)
    require_own(context, area)
    sides = (
        Values.numbers(own[None, None]) if side is OMITTED else side
        for side, own in ((height, area.heights), (width, area.widths))
    )
    numbers = aligned(*(as_numbers(context, each) for each in (down, across, *sides)))
    top, bottom = _stretch(area.top + _whole(numbers[0]), numbers[2])
    left, right = _stretch(area.left + _whole(numbers[1]), numbers[3])
    outside = (top < 1) | (left < 1) | (bottom > MAX_ROWS) | (right > MAX_COLS)
    least = np.minimum(numbers[2].number, numbers[3].number)
    if (least < 1).any() and context.in_calc():  # to Excel, a negative size runs backwards
        outside = outside | (least < 1)
    outside = outside | (numbers[2].number == 0) | (numbers[3].number == 0)
    failure = Values.of(None).where(outside, ErrorValue.REF).unless_failed(*numbers)
    if not all(each.is_single for each in numbers):
        valid = failure.kind != ERROR
        rows, cols = np.where(valid, top, 0), np.where(valid, left, 0)
        corners = context.cells(area.sheet, rows, cols).unless_failed(failure)
        return Corners(corners.kind, corners.number)
    if has_failed(failure):
        return failure
    return Reference(area.sheet, top.ravel(), left.ravel(), bottom.ravel(), right.ravel())


def require_own(context: Context, area: Reference) -> None:
    """Refuse another file's sheet, of which only some values are at hand."""
    if area.sheet in context.book.linked:
        raise Obstacle("unreadable", message("formula.other_file"))


def _stretch(start: Ints, length: Values) -> tuple[Ints, Ints]:
    """The first and last of so many lines. A negative length runs backwards; 0.5 counts as 1."""
    lines = _whole(length)
    end = start + lines - np.sign(lines)
    return np.minimum(start, end), np.maximum(start, end)


def _anchor_array(context: Evaluator, anchor: Operand) -> Operand:
    """`A1#`. The anchor is read, so that its array has its size, or what stops it is met."""
    if not isinstance(anchor, Reference):
        return not_a_range(anchor)
    if not anchor.is_one_cell:
        return Values.of(ErrorValue.REF)
    is_blocked = agreed(context.table(anchor).holds(ErrorValue.SPILL))
    sheet = context.book.sheet(anchor.sheet)
    rows, cols = np.broadcast_arrays(anchor.top, anchor.left)
    ends = np.zeros((len(rows), 2), np.intp)
    for nth, cell in enumerate(map(Cell, rows.tolist(), cols.tolist())):
        area, fill = sheet.spill_from(cell), sheet.fill_at(cell)
        if area or (fill and not fill.spills):
            is_spread = fill is not None and fill.is_spread and fill.first == cell
            ends[nth] = fill.area.last if fill and is_spread else cell
    if is_blocked or agreed(ends[:, 0] == 0):
        return Values.of(ErrorValue.REF)
    return Reference(anchor.sheet, rows, cols, ends[:, 0], ends[:, 1])


def making_references(compute: Callable[..., Operand], arity: range, takes: Signature) -> Function:
    """The entry of a function that may lead anywhere."""
    return replace(of_ranges(compute, arity, takes), positional=True, makes_references=True)


def _telling_lines(axis: int) -> Function:
    entry = of_ranges(partial(_lines, axis), range(2), Signature((Takes.PLACE,)))
    return replace(entry, positional=True)


FUNCTIONS = {
    "ANCHORARRAY": making_references(_anchor_array, range(1, 2), Signature((Takes.RANGE,))),
    "COLUMN": _telling_lines(1),
    "COLUMNS": of_ranges(partial(_count, 1), range(1, 2), Signature((Takes.ARRAY,))),
    "INDEX": replace(
        of_ranges(_index, range(2, 5), Signature((Takes.ARRAY,), (Takes.VALUE,))),
        passes_references=True,
        moves=range(1),
    ),
    "OFFSET": making_references(_offset, range(3, 6), Signature((Takes.PLACE,), (Takes.VALUE,))),
    "ROW": _telling_lines(0),
    "ROWS": of_ranges(partial(_count, 0), range(1, 2), Signature((Takes.ARRAY,))),
}
