"""Lays a game of Life out as a workbook."""

from sheetlife.build.generations import generation_sheet
from sheetlife.build.limits import (
    give_notice_of_size,
    overview_places,
    require_buildable,
    require_countable,
)
from sheetlife.build.look import Look
from sheetlife.build.overview import overview_sheet
from sheetlife.build.plan import FormulaKind, Plan, choose_formula
from sheetlife.build.settings import defined_names, settings_sheet
from sheetlife.build.theme import load_theme
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike
from sheetlife.layout import sheet_name
from sheetlife.life import Colony
from sheetlife.workbook.model import Workbook
from sheetlife.workbook.write import require_replaceable, write_workbook

__all__ = ["build_workbook", "lay_out", "require_buildable", "require_replaceable"]


def build_workbook(
    path: PathLike,
    start: Colony,
    *,
    generations: int = 10,
    formula: FormulaKind | None = None,
    overview: bool = True,
    lang: str = "en",
    theme: PathLike = "default",
    first_generation: int = 0,
    force: bool = False,
    progress: Progress = no_progress,
) -> None:
    """Write an .xlsx or .ods workbook that plays Life, with `start` on its sheet `00i`.

    The formula is `classic` unless the rule needs `table`. `first_generation` is how many
    generations came before `start`. Without `force`, a file at `path` is replaced only if
    sheetlife wrote it and no program has saved it since.
    """
    universe = start.universe
    require_replaceable(path, force)
    require_buildable(universe, generations, overview)
    require_countable(first_generation)
    look = Look.fitting(universe, load_theme(theme, lang))
    plan = Plan(start, generations, choose_formula(universe.rule, formula), look, first_generation)
    give_notice_of_size(universe, generations, overview)
    book = lay_out(plan, overview_places(universe, generations, overview) is not None)
    write_workbook(path, book, force=force, progress=progress)


def lay_out(plan: Plan, overview: bool) -> Workbook:
    generations = (generation_sheet(plan, number) for number in range(plan.generations + 1))
    return Workbook(
        title=plan.look.theme.say("title"),
        sheets=[settings_sheet(plan), *generations, *([overview_sheet(plan)] if overview else [])],
        opens_on=sheet_name(0),
        zoom=plan.look.zoom,
        names=defined_names(plan),
    )
