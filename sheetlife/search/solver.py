"""The SAT solver, CaDiCaL. No other module touches python-sat.

CaDiCaL cannot be interrupted, so it runs in slices of so many conflicts, and the clock and Ctrl-C
are heeded between them. No process is started, so none can be left behind.
"""

import math
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from sheetlife.search.clauses import TRUE, Clause
from sheetlife.search.effort import Effort, TooLargeError

MAX_CLAUSES = 2_000_000
"""In a larger formula even the shortest slice can take over a second."""

_SLICE = 2000
_LARGE = 200_000
"""Clauses past which slices get shorter, and the solver's long clean-ups are switched off."""


class Solver:
    """A formula that can grow, and be solved again with all that was learnt from it."""

    def __init__(self, effort: Effort) -> None:
        from pysat.solvers import Cadical195

        self._effort = effort
        self._cadical = Cadical195()
        # Trying "dead" first keeps answers sparse.
        self._cadical.configure({"phase": 0, "lucky": 0})
        self._variables, self._clauses, self._conflicts = TRUE, 0, 0
        self.add([[TRUE]])

    def variable(self) -> int:
        self._variables += 1
        return self._variables

    def add(self, clauses: Sequence[Clause]) -> None:
        self._clauses += len(clauses)
        self._effort.clauses += len(clauses)
        if self._clauses > MAX_CLAUSES:
            raise TooLargeError(f"the formula outgrew the limit of {MAX_CLAUSES:,} clauses")
        add = self._cadical.add_clause
        for clause in clauses:
            add(clause)

    def solve(self, assumptions: Iterable[int] = (), conflicts: float = math.inf) -> bool | None:
        """Whether the formula can hold with these literals; None if the conflicts run out."""
        assumed, last = list(assumptions), self._conflicts + conflicts
        if self._clauses > _LARGE:
            self._cadical.configure({"inprocessing": 0})
        longest = _SLICE * _LARGE // max(self._clauses, _LARGE)
        # On the main thread python-sat answers Ctrl-C by jumping out of the running solver,
        # which can crash Python. On any other it leaves signals alone.
        with ThreadPoolExecutor(1) as thread:
            while self._conflicts < last:
                self._effort.tick()
                self._cadical.conf_budget(math.ceil(min(longest, last - self._conflicts)))
                verdict: bool | None = thread.submit(self._cadical.solve_limited, assumed).result()
                spent = self._cadical.accum_stats()["conflicts"] - self._conflicts
                self._conflicts += spent
                self._effort.conflicts += spent
                if verdict is not None:
                    return verdict
        return None

    def model(self) -> set[int]:
        """After a "yes": the variables that are true."""
        return {literal for literal in self._cadical.get_model() if literal > 0}

    def core(self) -> list[int]:
        """After a "no": assumptions that together are to blame. With none, the formula is."""
        return list(self._cadical.get_core() or [])

    def count(self, literals: Sequence[int], most: int) -> list[int]:
        """New variables, of which the nth, from 0, is true if more than n of the literals are."""
        if len(literals) <= 1:
            return list(literals)
        self._effort.tick()
        half = len(literals) // 2
        left, right = self.count(literals[:half], most), self.count(literals[half:], most)
        total = [self.variable() for _ in range(min(len(literals), most))]
        self.add(
            [
                (-one, -other, total[some + more - 1])
                for some, one in enumerate([TRUE, *left])
                for more, other in enumerate([TRUE, *right])
                if 0 < some + more <= len(total)
            ]
        )
        return total
