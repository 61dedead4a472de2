"""Lays a game of Life out as a workbook."""

from sheetlife.build.generations import generation_sheet, start_sheet
from sheetlife.build.limits import (
    give_notice_of_size,
    overview_places,
    require_buildable,
    require_countable,
    usual_formula,
)
from sheetlife.build.look import Look
from sheetlife.build.overview import overview_sheet
from sheetlife.build.plan import FormulaKind, Plan, choose_formula
from sheetlife.build.settings import defined_names, settings_sheet
from sheetlife.build.theme import Theme, load_theme
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike
from sheetlife.layout import sheet_name
from sheetlife.life import Colony
from sheetlife.life.arguments import require_kind, whole_number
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
    endless: bool = False,
    lang: str = "en",
    theme: PathLike | Theme = "default",
    first_generation: int = 0,
    force: bool = False,
    progress: Progress = no_progress,
) -> None:
    """Write an .xlsx or .ods workbook that plays Life, with `start` on its sheet `00i`.

    An `endless` book plays a generation at each press of F9 instead, from its sheet `start`;
    `generations` and `overview` do not apply to it. The formula is `classic`, unless the book is
    endless, the rule needs `table`, or the book is large enough for `array`.
    `first_generation` is how many generations came before `start`. Without `force`, a file at
    `path` is replaced only if sheetlife wrote it and no program has saved it since.
    """
    require_kind(start, Colony, "start")
    universe = start.universe
    generations = 0 if endless else whole_number(generations, "generations")
    first_generation = whole_number(first_generation, "first_generation")
    require_replaceable(path, force)
    require_buildable(universe, generations, overview, endless)
    require_countable(first_generation)
    look = Look.fitting(universe, theme if isinstance(theme, Theme) else load_theme(theme, lang))
    usual = "table" if endless else usual_formula(universe, generations, overview)
    if endless and formula == "array":  # every endless book steps in arrays, whatever its grid
        formula = None
    formula = choose_formula(universe.rule, formula, usual)
    plan = Plan(start, generations, formula, look, first_generation, endless)
    give_notice_of_size(plan, overview)
    if endless:
        from sheetlife.build.endless import lay_out_endless

        book = lay_out_endless(plan)
    else:
        book = lay_out(plan, overview_places(universe, generations, overview) is not None)
    write_workbook(path, book, force=force, progress=progress)


def lay_out(plan: Plan, overview: bool) -> Workbook:
    """A book with a sheet for each generation."""
    later = [generation_sheet(plan, number) for number in range(1, plan.generations + 1)]
    last = [overview_sheet(plan)] if overview else []
    return Workbook(
        title=plan.look.theme.say("title"),
        sheets=[settings_sheet(plan), start_sheet(plan, overview), *later, *last],
        opens_on=sheet_name(0),
        zoom=plan.look.zoom,
        names=defined_names(plan),
        properties=plan.look.theme.as_properties(),
    )
