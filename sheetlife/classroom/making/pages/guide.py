"""What the guide to building a workbook by hand says, from the layout and the real formulas."""

from collections.abc import Iterator
from dataclasses import replace

from sheetlife.build.formulas import CELL_FORMULAS, border_formula
from sheetlife.build.plan import choose_formula
from sheetlife.classroom.assignment import rule_cells
from sheetlife.classroom.content import Content
from sheetlife.classroom.exercises.atlas import GENERATIONS
from sheetlife.classroom.making.dealing import DealtLesson
from sheetlife.classroom.making.formula_lines import lines, shown_by
from sheetlife.classroom.making.gentle import count_formula, decision_formula
from sheetlife.classroom.making.pages.shared import lesson_content, line_width
from sheetlife.classroom.phrasing import listed
from sheetlife.classroom.steps import STEP_OF_TASK, STEPS
from sheetlife.formula.addresses import Cell, column_letters
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import Node
from sheetlife.layout import BOUND_CELLS, RULE_NAME, Layout, Subgrid, rule_table, sheet_name
from sheetlife.life import Rule
from sheetlife.messages import fill
from sheetlife.templates import wording

_TASK_OF_STEP = {step: task for task, step in STEP_OF_TASK.items()} | {"copies": "formulas"}

_SKETCH_ROWS, _SKETCH_COLS = 6, 5
"""The cells of the board that the sketch of a sheet has room for, with its gaps."""


def guide_content(lesson: DealtLesson) -> Content:
    """A step is marked as ready in the exercise books unless its task was left to the pupils."""
    universe, lang = lesson.universe, lesson.lang
    layout, kind = Layout(universe), choose_formula(universe.rule, None)
    first, words = layout.address(0, 0), wording(lang, "guide")
    facts = {
        "rows": universe.rows,
        "cols": universe.cols,
        "area": layout.area,
        "framed": layout.framed_area,
        "first": first,
        "first_row": layout.around(Subgrid(range(1), range(universe.cols))),
        "second_row": layout.around(Subgrid(range(1, 2), range(universe.cols))),
        "table": rule_table(universe.grid),
        "ones": ", ".join(
            str(cell) for cell, number in rule_cells(universe.rule).items() if number
        ),
        "last": sheet_name(GENERATIONS),
        "birth": listed(sorted(universe.rule.birth) or "—", lang, "or"),
        "survival": listed(sorted(universe.rule.survival) or "—", lang, "or"),
    }
    guide = _worded(words, {universe.grid.name, universe.edges, kind, lesson.track}, lang, facts)

    def typed(formula: Node) -> Content:
        dialects, width = shown_by(lang).items(), line_width(lesson)
        return {program: lines(formula, first, dialect, width) for program, dialect in dialects}

    is_gentle = lesson.track == "gentle"
    formula = decision_formula(kind, 0) if is_gentle else CELL_FORMULAS[kind](layout, sheet_name(0))
    return lesson_content(lesson) | {
        "guide": guide,
        "steps": STEPS,
        "ready": [step for step in STEPS[:-1] if _TASK_OF_STEP.get(step) not in lesson.tasks],
        "wraps": universe.wraps,
        "sketch": _sketch(layout),
        "names": list(_names(universe.rule, lang, guide["names"]["ones"])),
        "border": list(_border(layout)),
        "count_formula": typed(count_formula(layout, kind, 0)) if is_gentle else None,
        "formula": typed(formula),
    }


def _worded(words: Content, cases: set[str], lang: str, facts: Content) -> Content:
    """Phrases with their braces filled. A table named for one of the `cases` joins its parent."""
    worded: Content = {}
    for key, entry in words.items():
        if isinstance(entry, str):
            worded[key] = fill(entry, lang, **facts)
        elif key in cases:
            worded |= _worded(entry, cases, lang, facts)
        else:
            worded[key] = _worded(entry, cases, lang, facts)
    return worded


def _names(rule: Rule, lang: str, where_ones: str) -> Iterator[Content]:
    """A rule that four bounds cannot state has one name, for its table."""
    numbers = rule_cells(rule)
    if rule.bounds:
        for name, cell in BOUND_CELLS.items():
            meaning = wording(lang, "book")[name]
            yield {
                "cells": str(cell),
                "name": name,
                "value": str(numbers[cell]),
                "meaning": meaning,
            }
    else:
        table = str(rule_table(rule.grid))
        yield {"cells": table, "name": RULE_NAME, "value": "1", "meaning": where_ones}


def _border(layout: Layout) -> Iterator[Content]:
    """For each side and corner: its first cell, that cell's formula, and where it is copied."""
    for side in sorted(layout.border(), key=lambda side: len(side.rows) * len(side.cols) == 1):
        if formula := border_formula(layout, side):
            rows, cols = layout.on_sheet(side)
            cells = [Cell(row, col) for row in rows for col in cols]
            if len(cells) == 1:
                copies = ""
            elif rows.step == 1 or len(rows) == 1:
                copies = str(layout.around(side))
            else:
                copies = ", ".join(
                    map(str, cells[1:] if len(cells) < 5 else [*cells[1:3], "…", cells[-1]])
                )
            text = "=" + spell(formula, cells[0])
            yield {"cell": str(cells[0]), "formula": text, "copies": copies}


def _sketch(layout: Layout) -> Content:
    """A generation sheet with its middle left out. Corners and their copies are numbered."""
    universe = layout.universe
    rows = _SKETCH_ROWS - universe.rows % layout.span  # so that the last row is indented alike
    small = Layout(replace(universe, rows=rows, cols=_SKETCH_COLS))
    corners = [(row, col) for row in (0, rows - 1) for col in (0, _SKETCH_COLS - 1)]

    def heads(shown: int, real: int) -> list[int | None]:
        gap = (shown + 1) // 2
        return [*range(1, gap), None, *range(real - (shown - gap) + 1, real + 1)]

    def cell(row: int, col: int) -> Content:
        original = small.universe.locate(row, col)
        return {
            "place": small.address(row, col),
            "is_border": original != (row, col),
            "corner": corners.index(original) + 1 if original in corners else None,
        }

    shown, real = small.framed_area, layout.framed_area
    return {
        "span": layout.span,
        "rows": [str(row or "⋮") for row in heads(shown.bottom, real.bottom)],
        "cols": [column_letters(col) if col else "…" for col in heads(shown.right, real.right)],
        "cells": [cell(r, c) for r in range(-1, rows + 1) for c in range(-1, _SKETCH_COLS + 1)],
    }
