"""`recompute` of long columns and of many different formulas, at one size and at ten times it."""

import importlib.util
import random
import sys
import time

from openpyxl import Workbook

from benchmarks.checking import FORMUALIZER
from benchmarks.harness import SHEETLIFE, Comparison, Cost, measure
from sheetlife import build_workbook, libreoffice, place
from sheetlife.workbook.read import read_workbook

COLUMNS = {
    "SUMPRODUCT": "=SUMPRODUCT(($A$1:$A${last}=A{row})*$B$1:$B${last})",
    "RANK": "=RANK(B{row},$B$1:$B${last})",
    "a shrinking SUM": "=SUM(B{row}:B${last})",
}
SCATTERED, DIFFERENT = "different formulas of 8 forms", "different formulas of any form"
SIZES = dict.fromkeys(COLUMNS, 2_000) | {SCATTERED: 5_000, DIFFERENT: 5_000}
LIMIT = 120


def compare(folder):
    programs = _programs(folder)
    for work, few in SIZES.items():
        books = [write_book(folder / f"{rows}.xlsx", work, rows) for rows in (few, 10 * few)]
        costs = {
            name: [
                measure(*command, book, runs=runs, limit=LIMIT)
                for book, runs in zip(books, (3, 1), strict=True)
            ]
            for name, command in programs.items()
        }
        for name, (small, large) in costs.items():
            yield Comparison(f"{few:,} rows, {work}, by {name}", small, "ten times the rows", large)
        for name in list(programs)[1:]:
            yield Comparison(
                f"{10 * few:,} rows, {work}", costs["sheetlife"][1], name, costs[name][1]
            )
    yield from _reading(folder)


def _programs(folder):
    """Each is given the book last, and computes all of its one sheet."""
    programs = {"sheetlife": [*SHEETLIFE, "recompute", "--sheet", "Sheet"]}
    if importlib.util.find_spec("formualizer"):
        programs["formualizer"] = [sys.executable, "-c", FORMUALIZER]
    if program := libreoffice.find_program():
        command = [program, libreoffice.make_profile(folder / "profile"), "--headless"]
        measure(*command, "--terminate_after_init", runs=1)  # sets the profile up
        programs["LibreOffice"] = [*command, "--convert-to", "csv", "--outdir", folder]
    return programs


def write_book(path, work, rows):
    """Column A is keys that seldom repeat, B is numbers, and C the formulas."""
    rng, book = random.Random(rows), Workbook()
    for row in range(1, rows + 1):
        form = random.Random(row % 8 if work == SCATTERED else row)
        formula = COLUMNS.get(work) or "=" + _any_formula(form, rng, rows, 3)
        cells = rng.randrange(rows), round(rng.uniform(0, 1000), 2)
        book.active.append([*cells, formula.format(row=row, last=rows)])
    book.save(path)
    return path


def _any_formula(forms, rng, rows, depth):
    """`forms` draws its form, and `rng` its cells and numbers."""
    if not depth or (depth < 3 and forms.random() < 0.3):
        return forms.choice([f"{rng.choice('AB')}{rng.randint(1, rows)}", str(rng.randint(1, 99))])
    form = forms.choice(
        ["({}+{})", "({}-{})", "{}*{}", "MAX({},{})", "ROUND({},1)", "IF({}>{},{},0)"]
    )
    return form.format(
        *(_any_formula(forms, rng, rows, depth - 1) for _ in range(form.count("{}")))
    )


def _reading(folder):
    """The same books as .ods and as .xlsx: ours, and one that LibreOffice saved."""
    ours = [folder / f"life.{suffix}" for suffix in ("ods", "xlsx")]
    for path in ours:
        build_workbook(path, place(density=0.35, seed=1))
    pairs = {"the default Life book": ours}
    if libreoffice.find_program():
        book = write_book(folder / "column.xlsx", "RANK", 20_000)
        saved = [libreoffice.recompute([book], to, folder / "saved")[0] for to in ("ods", "xlsx")]
        pairs["20,000 rows of numbers and formulas"] = saved
    for work, paths in pairs.items():
        ods, xlsx = (min(_time_to_read(path) for _ in range(5)) for path in paths)
        yield Comparison(f"Read {work} as .ods", ods, "as .xlsx", xlsx)


def _time_to_read(path):
    began = time.process_time()
    book = read_workbook(path)
    for name in book.sheet_names:
        book.sheet(name)
    return Cost(time.process_time() - began)
