"""A process that opens workbook after workbook keeps the texts of the open ones only."""

import subprocess
import sys

from openpyxl import Workbook

# A process of its own, since a workbook that another test keeps open would keep the texts too.
SCRIPT = """
import gc, sys, sheetlife
from sheetlife.formula import text_numbers

for nth in range(8):
    book = sheetlife.open_workbook(sys.argv[1], dialect="excel").with_changes({"B1": nth})
    book.sheet("Sheet")
    gc.collect()
    sheetlife.open_workbook(sys.argv[1]).value("A1")
    print(book.value("A1"), book.value("C6000"), len(text_numbers._texts))
"""


def test_the_texts_of_closed_workbooks_are_forgotten(tmp_path):
    workbook = Workbook()
    workbook.active.append(["word", 0, "=A$1&B$1&ROW()"])
    for row in range(2, 6001):
        workbook.active.cell(row, 3, "=A$1&B$1&ROW()")
    workbook.save(path := tmp_path / "texts.xlsx")
    lines = subprocess.check_output([sys.executable, "-c", SCRIPT, path], text=True).splitlines()
    words, results, sizes = zip(*map(str.split, lines), strict=True)
    assert set(words) == {"word"}
    assert list(results) == [f"word{nth}6000" for nth in range(8)]
    assert max(map(int, sizes)) < 13_000  # of the 48,000 that were made
