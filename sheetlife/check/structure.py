"""Checks the chain of sheets, and the cells that must hold no formula or must hold one."""

import re
from collections.abc import Iterator

import numpy as np

from sheetlife.check.faults import Cause, Finding
from sheetlife.check.regions import Blame
from sheetlife.formula.book import Sheet
from sheetlife.formula.values import EMPTY, Ints, Values
from sheetlife.layout import BOUND_CELLS, SETTINGS, generation_of, sheet_name
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.cells import as_typed, is_alive, is_dead
from sheetlife.lifebook.settings import named_area

_LOOK_ALIKES = str.maketrans("oоlіı", "001ii")
_MOST_VALUES = 5
"""Of the distinct wrong values on the start sheet, how many get a fault of their own."""


def sheet_findings(book: LifeBook) -> Iterator[Finding]:
    misnamed = misnamed_sheets(book)
    last = max(book.generations, 1)  # one step is the least
    beyond = [name for name in misnamed if (generation_of(name) or 0) > last]
    for name in (SETTINGS, *map(sheet_name, range(last + 1)), *beyond):
        if name in misnamed:
            key = "sheet-misnamed/settings" if name == SETTINGS else "sheet-misnamed"
            yield Finding(Cause.of(key, wanted=name), misnamed[name])
        elif book.workbook.find(name) is None:
            yield Finding(Cause("sheet-missing"), name)
    ours = [book.workbook.find(SETTINGS), *(name for _, name in sorted(book.sheets.items()))]
    present = [name for name in book.workbook.sheet_names if name not in misnamed.values()]
    for wanted, found in zip(filter(None, ours), present, strict=False):
        if wanted != found:
            yield Finding(Cause.of("sheet-order", found=found), wanted)
            break


def misnamed_sheets(book: LifeBook) -> dict[str, str]:
    """For each missing sheet that seems to be there under another name, that name."""
    named = {place[0] for name in BOUND_CELLS if (place := named_area(book.workbook, name))}
    meant = {SETTINGS if name in named else _meant(name): name for name in book.other_sheets}
    return {wanted: name for wanted, name in meant.items() if book.workbook.find(wanted) is None}


def _meant(name: str) -> str:
    """The name that was probably meant by `1i`, `O1i`, `01` or `setting`."""
    plain = "".join(name.casefold().split())
    if plain.rstrip("s") in ("setting", "seting", "настройки"):
        return SETTINGS
    match = re.fullmatch(r"([0-9]{1,3})i|([0-9]{2})", plain.translate(_LOOK_ALIKES))
    return sheet_name(int(match[1] or match[2])) if match else name


def blame_start(values: Values, sheet: str, rows: Ints, cols: Ints, blame: Blame) -> None:
    """Anything but a live cell or a dead one."""
    strange = ~is_alive(values) & ~is_dead(values)
    distinct, which = values[strange].distinct()
    for position, value in enumerate(distinct[:_MOST_VALUES]):
        is_one = isinstance(value, str) and value.strip() == "1"
        cause = Cause("text-one") if is_one else Cause.of("start-value", value=as_typed(value))
        here = np.minimum(which, _MOST_VALUES - 1) == position
        blame.add(cause, sheet, rows[strange][here], cols[strange][here])


def blame_gaps(
    sheet: Sheet, rows: Ints, cols: Ints, blame: Blame, missing: Cause | None = None
) -> None:
    """Those of these cells that have no formula."""
    places = sheet.index(rows, cols)
    lacks = sheet.fill_numbers.take(places) == 0
    is_empty = lacks & (sheet.stored.kind.take(places) == EMPTY)
    missing = missing or Cause("formula-missing" if is_empty.all() else "fill-stopped-short")
    if lacks.all() and not is_empty.all():  # values pasted over all, with dead cells left empty
        is_empty[:] = False
    for cause, cells in ((missing, is_empty), (Cause("constant-over-formula"), lacks & ~is_empty)):
        blame.add(cause, sheet.name, rows[cells], cols[cells])


def blame_entries(sheet: Sheet, rows: Ints, cols: Ints, cause: Cause, blame: Blame) -> None:
    """Those of these cells, which must all stay dead, that have anything in them."""
    places = sheet.index(rows, cols)
    filled = (sheet.fill_numbers.take(places) != 0) | ~is_dead(sheet.stored.take(places))
    blame.add(cause, sheet.name, rows[filled], cols[filled])
