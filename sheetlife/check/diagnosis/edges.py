"""Blames the cells around a board, in a layout that has no border of a known form."""

from contextlib import suppress

from sheetlife.check.claims import DEAD, Claim
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.diagnosis.formulas import diagnose_step
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.prover import Disproof
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.regions import Place, Region
from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.obstacles import UncomputableError
from sheetlife.formula.values import Values
from sheetlife.lifebook.cells import is_dead


def diagnose_with_edges(
    claim: Claim, failures: list[Disproof], passes: list[TruthTable], blame: Blame
) -> None:
    others, counted, after = [], claim.counted, claim.after.layout.area
    for failure in failures:
        if not (counted and passes and _blame_surroundings(counted, after, failure, blame)):
            others.append(failure)
    if others:
        diagnose_step(others, passes, blame)


def _blame_surroundings(counted: Region, after: Area, failure: Disproof, blame: Blame) -> bool:
    table, (sheet, area), is_blamed = failure.table, counted, False
    offsets = table.terms.offsets
    for (down, across), wanted in zip(offsets, table.neighbourhood, strict=True):
        down += area.top - after.top - offsets[0][0]
        across += area.left - after.left - offsets[0][1]
        cell = Cell(table.cell.row + down, table.cell.col + across)
        is_corner = cell.row not in area.rows and cell.col not in area.cols
        if not area.holds(cell) and (key := _cause(table, (sheet, cell), wanted, is_corner)):
            blame.add(Cause(key), sheet, failure.rows + down, failure.cols + across)
            is_blamed = True
    return is_blamed


def _cause(table: TruthTable, place: Place, wanted: int, is_corner: bool) -> str | None:
    if place in table.constants:
        value = table.book.calculation.cell(*place)
        if wanted >= 0:
            return "border-missing/plain" if value is None else "constant-over-formula"
        is_label = isinstance(value, str) and value != table.terms.alive and len(value) > 2
        counts = wanted == DEAD and not is_label and not is_dead(Values.of(value)).item()
        return "stray-entry/outside" if counts else None
    if fill := table.fills.get(place):
        with suppress(UncomputableError):
            copy = TruthTable(table.terms, fill, place[1])
            if copy.cells_read != ({wanted} if wanted >= 0 else set()):
                if wanted == DEAD:
                    return "stray-entry/outside"
                return "wrong-corner/plain" if is_corner else "wrong-border/plain"
    return None
