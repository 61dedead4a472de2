"""Times a running LibreOffice as it opens workbooks and plays them.

    python -m benchmarks.peers.calc_session SOFFICE RUNS BOOK...

Prints a line of JSON for each book: the best times to open it, to change its rule and to change a
cell or, if it is endless, to open it and to make a step. All include computing every cell that has
no value yet, and none includes painting. It needs a Python that can `import uno`.
"""

import json
import sys
import time
from pathlib import Path

from tests.support.calc_player import PropertyValue, running_office

STEPS = 20
EDITS = [("settings", "B4", lambda most: most + 1), ("00i", "AY26", lambda alive: 1 - alive)]


def session(desktop, book):
    hidden = PropertyValue("Hidden", 0, True, 0)
    began = time.perf_counter()
    document = desktop.loadComponentFromURL(Path(book).resolve().as_uri(), "_blank", 0, (hidden,))
    document.calculate()
    is_endless = document.NamedRanges.hasByName("PLAYING")
    if is_endless:
        board = document.NamedRanges.getByName("BOARD").ReferredCells
    else:
        *_, last = (name for name in document.Sheets.ElementNames if name[0].isdigit())
        board = document.Sheets.getByName(last).getCellRangeByName("B2:CW51")
    before = board.getDataArray()
    opening = time.perf_counter() - began
    playing = [step(document)] if is_endless else [change(document, *edit) for edit in EDITS]
    after = board.getDataArray()
    document.close(True)
    if before == after or not any(1 in row for row in after):
        raise RuntimeError(f"{book} does not play Life, so its times would mean nothing")
    return opening, *playing


def change(document, sheet, address, edit):
    cell = document.Sheets.getByName(sheet).getCellRangeByName(address)
    began = time.perf_counter()
    cell.Value = edit(cell.Value)
    document.calculate()
    return time.perf_counter() - began


def step(document):
    def cell(name):
        return document.NamedRanges.getByName(name).ReferredCells.getCellByPosition(0, 0)

    document.calculateAll()  # the plain book stores no values
    cell("PLAYING").Value = 1
    document.calculate()
    first, began = cell("GENERATION").Value, time.perf_counter()
    for _ in range(STEPS):
        document.calculate()
    return (time.perf_counter() - began) / (cell("GENERATION").Value - first)


def main(soffice, runs, *books):
    with running_office(soffice) as office:
        desktop = office.createInstance("com.sun.star.frame.Desktop")
        rounds = [[session(desktop, book) for book in books] for _ in range(int(runs))]
    for times in zip(*rounds, strict=True):
        print(json.dumps([min(column) for column in zip(*times, strict=True)]))


main(*sys.argv[1:])
