from .advance import Advance, advance_workbook
from .build import build_workbook
from .check import Fault, Report, check_workbook
from .classroom import (
    ExerciseInfo,
    Gradebook,
    Handout,
    Mark,
    PreviewPage,
    Result,
    copy_handout_templates,
    list_exercises,
    mark_files,
    mark_lesson,
    parse_class_list,
    preview_handout,
    read_class_list,
    write_handout,
    write_marks,
)
from .contest import Attempt, Standing, judge_contest, write_contest, write_standings
from .errors import InputError, LimitError, OutputError, SheetlifeError
from .formula.obstacles import UncomputableError
from .formula.syntax.tree import ErrorValue
from .life import Colony, Rule, Universe
from .life.game import Game, run
from .life.motion import Spaceship
from .patterns import Figure, figures, find_figure, place, save, save_strip
from .recomputation import OpenWorkbook, open_workbook, recompute
from .search import (
    Found,
    Impossible,
    Judgement,
    Patch,
    SearchInterrupted,
    Undecided,
    count_orphans,
    count_predecessors,
    find_orphan,
    find_predecessor,
    judge_olympiad,
    solve_olympiad,
    write_dimacs,
)

__version__: str

__all__ = [
    "Advance",
    "Attempt",
    "Colony",
    "ErrorValue",
    "ExerciseInfo",
    "Fault",
    "Figure",
    "Found",
    "Game",
    "Gradebook",
    "Handout",
    "Impossible",
    "InputError",
    "Judgement",
    "LimitError",
    "Mark",
    "OpenWorkbook",
    "OutputError",
    "Patch",
    "PreviewPage",
    "Report",
    "Result",
    "Rule",
    "SearchInterrupted",
    "SheetlifeError",
    "Spaceship",
    "Standing",
    "UncomputableError",
    "Undecided",
    "Universe",
    "advance_workbook",
    "build_workbook",
    "check_workbook",
    "copy_handout_templates",
    "count_orphans",
    "count_predecessors",
    "figures",
    "find_figure",
    "find_orphan",
    "find_predecessor",
    "judge_contest",
    "judge_olympiad",
    "list_exercises",
    "mark_files",
    "mark_lesson",
    "open_workbook",
    "parse_class_list",
    "place",
    "preview_handout",
    "read_class_list",
    "recompute",
    "run",
    "save",
    "save_strip",
    "solve_olympiad",
    "write_contest",
    "write_dimacs",
    "write_handout",
    "write_marks",
    "write_standings",
]
