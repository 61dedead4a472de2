"""Checks the names of the four numbers and of the rule's table."""

from collections.abc import Mapping

from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.regions import Region
from sheetlife.check.unfolding.reads import reference_to
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Book
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import Name, walk
from sheetlife.layout import sheet_name
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.settings import named_area


def name_findings(book: LifeBook, wanted: Mapping[str, Region], users: list[str]) -> list[Finding]:
    """`users` are the sheets from which each name must lead to its cells."""
    findings, replaced = [], []
    workbook, users = book.workbook, users or [sheet_name(1)]
    for name, (sheet, area) in wanted.items():
        lost = (user for user in users if named_area(workbook, name, user) != (sheet, area))
        if (user := next(lost, None)) is None:
            continue
        details = {"name": name, "wanted": spell(reference_to(sheet, area), Cell(1, 1))}
        if meaning := workbook.meaning(Name(name), user):
            if workbook.find(sheet) is None:
                continue  # the sheet is to blame: no name can point to it
            cause = Cause.of("name-wrong", found=spell(meaning, Cell(1, 1))[:80], **details)
        elif any(word == name for _, word in workbook.names):
            cause = Cause.of("name-wrong/scope", **details)
        elif _is_used(workbook, name, users):
            cause = Cause.of("name-missing", **details)
        elif other := _other_name(workbook, (sheet, area), user):
            replaced.append((name, other, sheet, area))
            continue
        else:
            cause = Cause.of("name-missing/unused", **details)
        findings.append(
            Finding(cause, sheet, area, area.first, len(area.rows) * len(area.cols), part="names")
        )
    if replaced:
        names, others, sheets, areas = zip(*replaced, strict=True)
        cause = Cause.of("name-other", found=others, wanted=names)
        around = Area(*areas[0].first, *areas[-1].last)
        findings.append(Finding(cause, sheets[0], around, around.first, len(names), part="names"))
    return findings


def _is_used(book: Book, name: str, users: list[str]) -> bool:
    fills = (fill for user in filter(book.find, users) for fill in book.sheet(user).fills.values())
    nodes = (node for fill in fills for node in walk(fill.formula))
    return any(isinstance(node, Name) and node.name.upper() == name for node in nodes)


def _other_name(book: Book, place: Region, user: str) -> str | None:
    words = (word for _, word in book.names if not word.startswith("_XLNM"))
    return next((word for word in words if named_area(book, word, user) == place), None)
