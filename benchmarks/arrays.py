"""Long books with the `array` formula in LibreOffice, beside `classic`. All have the overview."""

import sheetlife
from benchmarks.harness import SHEETLIFE, Comparison, Cost, measure
from benchmarks.opening import ACTIONS, in_calc

SOUP = ["--random", 0.35, "--seed", 1]


def compare(folder):
    start = sheetlife.place(density=0.35, seed=1)
    for suffix in ("xlsx", "ods"):
        books = {formula: folder / f"{formula}.{suffix}" for formula in ("array", "classic")}
        for formula, path in books.items():
            sheetlife.build_workbook(path, start, generations=50, formula=formula)
        array, classic = ([*map(Cost, times)] for times in in_calc(books.values(), runs=3))
        for action, ours, peer in zip(ACTIONS, array, classic, strict=True):
            yield Comparison(f"{action} 50×100×50 .{suffix}, array", ours, "classic", peer)

        longest = folder / f"longest.{suffix}"
        built = [
            measure(*SHEETLIFE, "build", *SOUP, *options, longest, runs=1)
            for options in (["--generations", 50, "--formula", "classic"], ["--generations", 999])
        ]
        [[opened, *_]] = in_calc([longest], runs=1)
        work, peer = f"50×100×999 .{suffix}, array", "classic, 50 generations"
        yield Comparison(f"build {work}", built[1], peer, built[0])
        yield Comparison(f"open {work}", Cost(opened), peer, classic[0])
