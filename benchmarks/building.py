"""`sheetlife build` beside plain cell-by-cell scripts, and beside merely compressing its XML."""

import sys
import time
import zipfile

from benchmarks.harness import PEERS, SHEETLIFE, Comparison, Cost, measure

SIZES = [(50, 100, 10), (50, 100, 50), (50, 100, 100)]
LIBRARIES = {"xlsx": "openpyxl", "ods": "odfpy"}


def compare(folder):
    for suffix, library in LIBRARIES.items():
        book, plain = folder / f"ours.{suffix}", folder / f"plain.{suffix}"
        for rows, cols, generations in SIZES:
            work = f"build {rows}×{cols}×{generations} .{suffix}"
            size = ["--rows", rows, "--cols", cols, "--generations", generations]
            ours = measure(*SHEETLIFE, "build", *size, "--random", 0.35, "--seed", 1, book, runs=5)
            peer = measure(sys.executable, PEERS / "plain_book.py", rows, cols, generations, plain)
            yield Comparison(work, ours, f"plain {library}", peer)
            if generations == 50:
                yield Comparison(work, ours, "only compressing its XML", compressing(book))


def compressing(book):
    """The floor: what our own compressor takes for the book's parts, when they are in memory."""
    from sheetlife.workbook.write.package import Part, write_package

    with zipfile.ZipFile(book) as archive:
        parts = [Part(name, [archive.read(name)]) for name in archive.namelist()]
    with book.with_suffix(".zip").open("wb") as file:
        began = time.perf_counter()
        write_package(file, parts)
        return Cost(time.perf_counter() - began)
