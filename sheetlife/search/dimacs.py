"""Writes a problem as DIMACS CNF, for an outside solver."""

from collections.abc import Iterator

from sheetlife.errors import LimitError
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike, guard
from sheetlife.life import Colony, Sketch
from sheetlife.life.arguments import require_function
from sheetlife.messages import message
from sheetlife.search.problem import numbered
from sheetlife.search.solver.clauses import TRUE, Clause, gate
from sheetlife.search.targets import Question
from sheetlife.search.window import site_gates, wanted

MAX_GATES = 100_000
_FIRST = TRUE + 1


def write_dimacs(
    path: PathLike,
    target: Colony | Sketch,
    *,
    steps: int = 1,
    open_edges: bool = False,
    given: Sketch | None = None,
    symmetry: str | None = None,
    force: bool = False,
    progress: Progress = no_progress,
) -> None:
    """One formula whose solutions are the target's predecessors. Its head says how to read them.

    `force` lets it replace a workbook, and keeps no copy of any other file.
    """
    require_function(progress, "progress")
    problem = Question.of(target, steps, open_edges, False, given, symmetry).problem()
    (rows, cols), cells, steps = problem.universe.shape, problem.target.size, problem.steps
    if cells * steps > MAX_GATES:
        raise LimitError(
            message(
                "search.too_large_for_dimacs", path=path, cells=cells, steps=steps, limit=MAX_GATES
            )
        )

    guard.require_writable(path, force)

    def literal(generation: int, cell: int) -> int:
        return wanted(problem, cell) if generation == steps else _FIRST + generation * cells + cell

    def groups() -> Iterator[list[Clause]]:
        yield [[TRUE]]
        # Cells too far from an open box to matter are dead, so that each predecessor comes once.
        yield [
            [-literal(generation, cell)]
            for cell, depth in enumerate(problem.depths.tolist())
            for generation in range(depth + 1, steps)
            if generation or not problem.reach.flat[cell]
        ]
        for site in problem.sites:
            for literals in site_gates(problem, site, literal):
                yield gate(problem.universe.rule, *literals)
        if ties := problem.ties:
            yield [[_FIRST + cell] for cell in numbered(ties.alive)]
            yield [[-_FIRST - cell] for cell in numbered(ties.dead)]
            yield [
                [sign * (_FIRST + cell), -sign * (_FIRST + leader)]
                for cell, leader in enumerate(ties.leaders.tolist())
                for sign in (1, -1)
                if cell != leader
            ]

    total = sum(map(len, groups()))
    edges = "open" if open_edges else problem.universe.edges
    title = f"c sheetlife: predecessor, {steps} back, rule {problem.universe.rule}, {edges} edges\n"
    head = (
        f"c The predecessor has {rows} rows and {cols} columns, counted from 0.\n"
        f"c A cell is alive if variable {_FIRST} + row * {cols} + column is true.\n"
        f"p cnf {TRUE + steps * cells} {total}\n"
    )
    with guard.writing(path, force) as file:
        file.write((title + head).encode())
        done = 0
        for group in groups():
            file.write("".join(" ".join(map(str, clause)) + " 0\n" for clause in group).encode())
            progress(done := done + len(group), total)
