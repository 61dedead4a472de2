from .dimacs import write_dimacs
from .figures import search_figure
from .olympiad import Judgement, judge_olympiad, solve_olympiad
from .orphans import count_orphans, find_orphan
from .outcomes import Found, Impossible, Patch, SearchInterrupted, Undecided
from .predecessors import count_predecessors, find_predecessor

__all__ = [
    "Found",
    "Impossible",
    "Judgement",
    "Patch",
    "SearchInterrupted",
    "Undecided",
    "count_orphans",
    "count_predecessors",
    "find_orphan",
    "find_predecessor",
    "judge_olympiad",
    "search_figure",
    "solve_olympiad",
    "write_dimacs",
]
