"""`sheetlife handout` and its marking, for a class of thirty beside a class of one."""

from benchmarks.harness import SHEETLIFE, Comparison, measure


def compare(folder):
    def handout(pupils):
        return measure(*SHEETLIFE, "handout", folder / str(pupils), "--pupils", pupils, "--seed", 1)

    def marking(pupils):
        solved = folder / str(pupils) / "teacher" / "solved"
        return measure(*SHEETLIFE, "check", solved, "--csv", folder / "marks.csv")

    for work, cost in {"handout": handout, "check the completed books": marking}.items():
        yield Comparison(f"{work}, 30 pupils", cost(30), "1 pupil", cost(1))
