"""Writes a problem as DIMACS CNF, for an outside solver."""

import re
import zlib
from collections.abc import Iterator

from sheetlife.errors import LimitError
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike, guard
from sheetlife.life import Colony
from sheetlife.life.arguments import require_function
from sheetlife.messages import message
from sheetlife.search.problem import Problem
from sheetlife.search.solver.clauses import TRUE, Clause
from sheetlife.search.window import site_gates, wanted

MAX_GATES = 100_000
_FIRST = TRUE + 1
_CHECKSUM = b"c checksum %08x\n"
"""Of all that follows it. It tells a file that is as it was written from one that was edited."""


def write_dimacs(
    path: PathLike,
    target: Colony,
    *,
    steps: int = 1,
    open_edges: bool = False,
    force: bool = False,
    progress: Progress = no_progress,
) -> None:
    """One formula whose solutions are the target's predecessors. Its head says how to read them.

    `force` lets it replace a workbook, and keeps no copy of any other file.
    """
    require_function(progress, "progress")
    problem = Problem.of(target, steps, open_edges)
    (rows, cols), cells, steps = problem.universe.shape, problem.target.size, problem.steps
    if cells * steps > MAX_GATES:
        raise LimitError(
            message(
                "search.too_large_for_dimacs", path=path, cells=cells, steps=steps, limit=MAX_GATES
            )
        )

    guard.require_writable(path, force, is_ours=_is_ours)

    def literal(generation: int, cell: int) -> int:
        return wanted(problem, cell) if generation == steps else _FIRST + generation * cells + cell

    def groups() -> Iterator[list[Clause]]:
        yield [[TRUE]]
        # Cells too far from an open box to matter are dead, so that each predecessor comes once.
        yield [
            [-literal(generation, cell)]
            for cell, depth in enumerate(problem.depths.tolist())
            for generation in range(depth + 1, steps)
        ]
        for site in problem.sites:
            yield from site_gates(problem, site, literal)

    total = sum(map(len, groups()))
    edges = "open" if open_edges else problem.universe.edges
    title = f"c sheetlife: predecessor, {steps} back, rule {problem.universe.rule}, {edges} edges\n"
    head = (
        f"c The predecessor has {rows} rows and {cols} columns, counted from 0.\n"
        f"c A cell is alive if variable {_FIRST} + row * {cols} + column is true.\n"
        f"p cnf {TRUE + steps * cells} {total}\n"
    )
    with guard.writing(path, force, is_ours=_is_ours) as file:
        file.write(title.encode() + _CHECKSUM % 0 + head.encode())
        checksum, done = zlib.crc32(head.encode()), 0
        for group in groups():
            lines = "".join(" ".join(map(str, clause)) + " 0\n" for clause in group).encode()
            file.write(lines)
            checksum = zlib.crc32(lines, checksum)
            progress(done := done + len(group), total)
        file.seek(len(title.encode()))
        file.write(_CHECKSUM % checksum)


def _is_ours(data: bytes) -> bool:
    start = re.match(rb"c sheetlife: .*\n(.*\n)", data)
    return start is not None and start[1] == _CHECKSUM % zlib.crc32(data[start.end() :])
