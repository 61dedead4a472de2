"""Marking thirty completed books, beside the same on one core."""

from benchmarks.harness import SHEETLIFE, Comparison, measure


def compare(folder):
    measure(*SHEETLIFE, "handout", folder, "--pupils", 30, "--seed", 1, runs=1)
    mark = *SHEETLIFE, "mark", folder, folder / "teacher" / "solved"
    alone = measure("env", "SHEETLIFE_CORES=1", *mark)
    yield Comparison("`mark`, 30 books", measure(*mark), "itself on one core", alone)
