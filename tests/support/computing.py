"""Workbooks that exist only in memory, for tests of the evaluator."""

from sheetlife.formula.addresses import Cell, parse_place
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.dialects import DIALECTS
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.parsing import parse
from sheetlife.formula.syntax.tree import ArrayFormula, Ref, exact, fixed

FAR = Cell(101, 101)


def entry(content, area):
    """`=…` is a plain formula, `{=…}` an array formula over the area, `#=…` one that spills."""
    if not isinstance(content, str):
        return content
    if content.startswith("#="):
        return ArrayFormula(parse(content[1:], area.first), Ref(0, 0), spills=True)
    if content.startswith("{="):
        return ArrayFormula(parse(content[1:-1], area.first, pinned=True), fixed(area.first))
    return parse(content, area.first) if content.startswith("=") else content


def changes(cells):
    """From places, which are on the sheet `s` unless they say otherwise, to what is put there."""
    for place, content in cells.items():
        name, area = parse_place(place)
        yield name or "s", area, entry(content, area)


def book(cells, names=(), **settings):
    """A formula is filled over its range."""
    sheets = {"s": Sheet.blank("s")}
    for name, area, content in changes(cells):
        sheets[name] = sheets.get(name, Sheet.blank(name)).typed_over(area, content)
    meanings = {(None, name.upper()): parse(text, Cell(1, 1)) for name, text in dict(names).items()}
    return Book("book", {name: lambda s=s: s for name, s in sheets.items()}, meanings, **settings)


def calculation(cells, names=(), dialect="calc", presses=1, **settings):
    return Calculation(book(cells, names, **settings), DIALECTS[dialect], presses)


def at(calculation, place):
    """The rows of a range, or the value of a cell."""
    name, area = parse_place(place)
    rows = calculation.area(name or "s", area).tolist()
    return rows if ":" in place else rows[0][0]


def computed(formula, cells=(), dialect="excel", names=(), **settings):
    """The result of a formula as a dynamic array: one value, or a list of rows."""
    whole = calculation({**dict(cells), str(FAR): f"#={formula}"}, names, dialect, **settings)
    value = whole.cell("s", FAR)
    area = whole.book.sheet("s").spill_from(FAR)
    return value if area.first == area.last else whole.area("s", area).tolist()


def same(ours, theirs):
    """Equality in which TRUE is not 1."""
    if isinstance(ours, list) and isinstance(theirs, list):
        return len(ours) == len(theirs) and all(map(same, ours, theirs))
    return exact(ours) == exact(theirs)
