"""Checks the chain of sheets. The user's own are left alone, wherever they stand."""

from collections.abc import Iterator

from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.layout import SETTINGS, generation_of, sheet_name
from sheetlife.lifebook import LifeBook


def sheet_findings(book: LifeBook) -> Iterator[Finding]:
    last = max(book.generations, 1)  # one step is the least
    wanted = {SETTINGS: book.settings_sheet}
    wanted |= {sheet_name(number): book.sheets.get(number) for number in range(last + 1)}
    for name, found in wanted.items():
        if found is None:
            yield Finding(
                Cause("sheet-missing"), name, part="sheets", generation=generation_of(name)
            )
        elif name in book.misnamed:
            yield Finding(_renamed(book), found, part="sheets", generation=generation_of(name))
    ours = [name for name in wanted.values() if name]
    present = [name for name in book.workbook.sheet_names if name in ours]
    for name, found in zip(ours, present, strict=True):
        if name != found:
            yield Finding(Cause.of("sheet-order", found=found), name, part="sheets")
            break


def _renamed(book: LifeBook) -> Cause:
    """However many sheets have other names, that is one departure from the layout."""
    (wanted, _), *others = book.misnamed.items()
    if others:
        pairs = [f"{found} → {name}" for name, found in book.misnamed.items()]
        listed = pairs if len(pairs) <= 4 else [*pairs[:3], "…", pairs[-1]]
        return Cause.of("sheet-misnamed/several", names=tuple(listed))
    key = "sheet-misnamed/settings" if wanted == SETTINGS else "sheet-misnamed"
    return Cause.of(key, wanted=wanted)
