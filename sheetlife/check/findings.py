"""A *finding* is a fault, or a doubt, on one sheet and not yet in any language."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from math import prod

import numpy as np

from sheetlife.check.kinds import Cause, Effect
from sheetlife.check.report import Fault, Part, Witness
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.values import Ints
from sheetlife.layout import Layout
from sheetlife.messages import message, worded

_MOST_POSITIONS = 20_000


@dataclass(frozen=True)
class Finding:
    """`area` is around all its cells, and `first` is the first of them in reading order."""

    cause: Cause
    sheet: str | None = None
    area: Area | None = None
    first: Cell | None = None
    count: int = 0
    cells: tuple[Ints, Ints] | None = field(default=None, compare=False, repr=False)
    """Their rows and columns."""
    part: Part | None = None
    generation: int | None = None
    layout: Layout | None = field(default=None, compare=False, repr=False)
    """Of the board that the cells lie on."""
    witness: Witness | None = field(default=None, compare=False, repr=False)

    @staticmethod
    def at(sheet: str, cell: Cell, key: str, **facts: object) -> "Finding":
        """Of one cell."""
        return Finding(Cause.of(key, **facts), sheet, Area(*cell, *cell), cell, 1)

    @staticmethod
    def over(cause: Cause, sheet: str, area: Area) -> "Finding":
        """Of all the formulas in an area."""
        return Finding(cause, sheet, area, area.first, prod(area.shape), part="formulas")

    @staticmethod
    def around(cause: Cause, sheet: str, rows: Ints, cols: Ints) -> "Finding":
        """Of these cells, which are in reading order."""
        area = Area(int(rows.min()), int(cols.min()), int(rows.max()), int(cols.max()))
        return Finding(
            cause, sheet, area, Cell(int(rows[0]), int(cols[0])), len(rows), (rows, cols)
        )

    @property
    def is_doubt(self) -> bool:
        return self.cause.traits.effect is Effect.DOUBT

    @property
    def is_convention(self) -> bool:
        """Whether the formulas may play Life in spite of it."""
        return self.cause.traits.effect is Effect.CONVENTION

    @property
    def positions(self) -> tuple[tuple[int, int], ...]:
        if self.layout is None or self.cells is None:
            return ()
        cells = np.transpose(self.cells)[:_MOST_POSITIONS].tolist()
        return tuple(filter(None, (self.layout.position(Cell(*cell)) for cell in cells)))


def placed(
    findings: Iterable[Finding],
    part: Part,
    generation: int | None = None,
    layout: Layout | None = None,
) -> list[Finding]:
    """The findings, told which part of the work they belong to, unless they know."""
    return [
        replace(finding, part=finding.part or part, generation=generation, layout=layout)
        for finding in findings
    ]


def in_words(findings: Iterable[Finding], lang: str) -> tuple[Fault, ...]:
    """Sheets get copied, so findings that differ only by their sheet become one fault."""
    alike: dict[Finding, list[Finding]] = {}
    for finding in findings:
        alike.setdefault(replace(finding, sheet=None, generation=None, part=None), []).append(
            finding
        )
    return tuple(_fault(group, lang) for group in alike.values())


def _fault(group: list[Finding], lang: str) -> Fault:
    finding = group[0]
    sheets = tuple(dict.fromkeys(it.sheet for it in group if it.sheet is not None))
    said = finding.cause.message(first=finding.first)
    lists_its_sheets = finding.cause.kind == "sheet-misnamed"
    if (others := sheets[1:]) and not lists_its_sheets:
        listed = others if len(others) <= 4 else (*others[:2], "…", others[-1])
        said = message("report.also_on", fault=said, sheets=listed)
    return Fault(
        kind=finding.cause.kind,
        message=worded(said, lang),
        sheets=sheets,
        cell=finding.area and str(finding.area),
        first_cell=finding.first and str(finding.first),
        count=finding.count,
        is_convention=finding.is_convention,
        part=finding.part,
        generations=tuple(sorted({it.generation for it in group if it.generation is not None})),
        positions=finding.positions,
    )
