"""A census as a workbook for a pupil's project: the objects, two charts, and how it was made."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import mean, median

from sheetlife.census.counting import Census
from sheetlife.fates.objects import Tally
from sheetlife.files import PathLike
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.syntax.tree import Ref, Value, call, fixed_range, op
from sheetlife.life import PlaneColony
from sheetlife.messages import fill
from sheetlife.patterns.formats import rle
from sheetlife.templates import ENGLISH, Table, wording
from sheetlife.workbook.model import Band, Chart, Series, SheetPlan, Workbook
from sheetlife.workbook.tables import CENTRED, TEXT, Entry, table_sheet
from sheetlife.workbook.write import write_workbook

_PICTURE = replace(CENTRED, size=7, ink="#1F2A37")
_SMALL = replace(TEXT, size=8)
_LARGEST_PICTURE = 18
_CHARTED = 12
_RARE = 0.01
"""The share of all objects below which one is shown with a soup that makes it."""
_LONGEST_TEXT = 32_767
_CHART_SIZE = 560, 400


def write_census(
    path: PathLike, census: Census, *, lang: str = ENGLISH, force: bool = False
) -> None:
    """Write what `take_census` gave to an .xlsx or .ods file."""
    words = wording(lang, "census")
    sheets = [table(census, words, lang) for table in (_objects, _lifespans, _rarities, _about)]
    write_workbook(path, Workbook(words["title"], sheets, sheets[0].name), force=force)


def _objects(census: Census, words: Table, lang: str) -> SheetPlan:
    counts = [tally.count for tally in census.objects]
    rows = [
        [
            Entry(_picture(tally), _PICTURE),
            Entry(tally.title(lang) or tally.code, TEXT),
            *_count_and_share(tally.count, counts, col=3),
            Entry(words["kinds"][tally.kind]),
            Entry(tally.period),
            Entry(tally.code, _SMALL),
        ]
        for tally in census.objects
    ]
    keys = "picture", "object", "count", "share", "kind", "period", "code"
    widths = [190, 150, 80, 80, 110, 70, 120]
    sheet = table_sheet(words["objects"], [words[key] for key in keys], widths, rows)
    return _with_chart(sheet, rows[:_CHARTED], 2, words["object"], words["count"])


def _lifespans(census: Census, words: Table, lang: str) -> SheetPlan:
    """About twenty ranges of one length, which is a round number."""
    longest = max(census.lifespans, default=0)
    lengths = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    length = next(length for length in lengths if longest < 30 * length)
    ranges: Counter[int] = Counter()
    for lifespan, soups in census.lifespans.items():
        ranges[lifespan // length] += soups
    counts = [ranges[number] for number in range(longest // length + 1)] if ranges else []
    rows = [
        [
            Entry(f"{number * length}–{(number + 1) * length - 1}" if length > 1 else f"{number}"),
            *_count_and_share(count, counts, col=2),
        ]
        for number, count in enumerate(counts)
    ]
    headings = [words[key] for key in ("lifespan", "soups", "share")]
    sheet = table_sheet(words["lifespans"], headings, [170, 90, 80], rows)
    return _with_chart(sheet, rows, 1, words["lifespan"], words["soups"])


def _rarities(census: Census, words: Table, lang: str) -> SheetPlan:
    counts = [tally.count for tally in census.objects]
    rows = [
        [
            Entry(_picture(tally), _PICTURE),
            Entry(tally.title(lang) or tally.code, TEXT),
            Entry(tally.code, _SMALL),
            Entry(_runs(census.soup_of(tally.code)), _SMALL),
        ]
        for tally in reversed(census.objects)
        if tally.count < _RARE * sum(counts) or tally.count == min(counts)
    ]
    headings = [words[key] for key in ("picture", "object", "code", "soup")]
    return table_sheet(words["rarities"], headings, [190, 150, 120, 600], rows)


def _about(census: Census, words: Table, lang: str) -> SheetPlan:
    recipe, phrases = census.recipe, words["facts"]
    facts: dict[str, Value] = {
        "soups": census.soups,
        "size": f"{recipe.size}×{recipe.size}",
        "density": recipe.density,
        "symmetry": recipe.symmetry.name,
        "rule": str(recipe.rule),
        "seed": str(recipe.seed),  # a number would lose its digits past the fifteenth
        "unsettled": census.unsettled,
    }
    if census.unsettled:
        facts["unsettled_soup"] = _runs(census.soup_of(None))
    if lifespans := list(Counter(census.lifespans).elements()):
        facts |= {
            "mean": round(mean(lifespans), 1),
            "median": median(lifespans),
            "longest": lifespans[-1],
            "longest_soup": _runs(census.soup_of(lifespans[-1])),
        }
    facts["replay"] = fill(phrases["how_to_replay"], lang, rule=recipe.rule)
    rows = [[Entry(phrases[key], TEXT), Entry(value, TEXT)] for key, value in facts.items()]
    return table_sheet(words["about"], [words["what"], words["value"]], [380, 620], rows)


def _count_and_share(count: int, counts: list[int], col: int) -> list[Entry]:
    """The share is a formula, so that it follows when a pupil strikes out or adds to a row."""
    total = call("SUM", fixed_range(Area(2, col, len(counts) + 1, col)))
    share = call("ROUND", op(op(100, "*", Ref(0, -1)), "/", total), 3)
    thousandths = (200_000 * count + sum(counts)) // (2 * sum(counts))  # halves go up, as there
    return [Entry(count), Entry(thousandths / 1000, formula=share)]


def _with_chart(
    sheet: SheetPlan, rows: Sequence[Sequence[Entry]], col: int, across: str, up: str
) -> SheetPlan:
    """Bars beside the table, of the column after `col`."""
    if not rows:
        return sheet

    def series(heading: str, col: int) -> Series:
        values = [row[col - 1].value for row in rows]
        return Series(heading, Area(2, col, len(rows) + 1, col), values, "#3B74C4")

    (width, height), corner = _CHART_SIZE, Cell(2, len(sheet.widths) + 2)
    bars = [series(up, col + 1)]
    chart = Chart(corner, width, height, 10, 1, "#D0D4D9", series(across, col), bars, bars=True)
    widths, heights = [*sheet.widths, Band(1, 20), Band(1, width)], [*sheet.heights, Band(20, 20)]
    page = sheet.page._replace(right=corner.col, bottom=sheet.page.bottom + 20)
    return replace(sheet, chart=chart, widths=widths, heights=heights, page=page)


def _picture(tally: Tally) -> str | None:
    """In characters, two to a cell, so that it stays with its row when the table is sorted."""
    colony = tally.colony()
    if max(colony.board.shape) > _LARGEST_PICTURE:
        return None
    grid, lines = colony.universe.grid, []
    for number, row in enumerate(colony.board.tolist()):
        indent = round(2 * grid.indent(number))
        cells = "".join("██" if cell else "░░" for cell in row)
        lines.append("░" * indent + cells + "░" * (grid.period - 1 - indent))
    return "\n".join(lines)


def _runs(soup: PlaneColony) -> str | None:
    """An RLE with no header, as `run` takes it."""
    runs = "".join(rle.as_text(soup).split("\n")[1:])
    return runs if len(runs) <= _LONGEST_TEXT else None
