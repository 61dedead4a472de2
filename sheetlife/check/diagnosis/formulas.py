"""Tells the likely mistake behind a failed proof, and whose it is: the cell's own or a helper's."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from sheetlife.check.claims import DeadValue
from sheetlife.check.diagnosis import behaviour
from sheetlife.check.diagnosis.blame import Blame
from sheetlife.check.kinds import Cause
from sheetlife.check.proof.prover import Disproof, cells_of
from sheetlife.check.proof.terms import Terms
from sheetlife.check.proof.truth_table import TruthTable
from sheetlife.check.regions import Place, lies_in
from sheetlife.check.unfolding import Read
from sheetlife.check.unfolding.reads import literals, needs_of
from sheetlife.formula.addresses import Cell
from sheetlife.formula.book import Fill
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import Constant, ErrorValue, Node, Range
from sheetlife.formula.values import EMPTY, Ints
from sheetlife.lifebook.cells import as_typed


def diagnose_step(failures: list[Disproof], passes: list[TruthTable], blame: Blame) -> None:
    by_culprit: dict[tuple[Fill | str, Cell], list[Disproof]] = {}
    for failure in failures:
        table = failure.table
        if _blame_unwritten_helpers(failure, blame):
            continue
        sheet, cell = _overwritten_helper(table, passes) or _suspects(table, passes)[0]
        formula = table.book.sheet(sheet).fill_at(cell)
        by_culprit.setdefault((formula or sheet, _offset(table, cell)), []).append(failure)
    for alike in by_culprit.values():
        # A cell with all its neighbours, and of the commonest class, shows the mistake best.
        table = max(alike, key=lambda it: (len(set(it.table.neighbourhood)), len(it.rows))).table
        _blame(table, passes, cells_of(alike), blame)


def _blame(table: TruthTable, passes: list[TruthTable], cells: Ints, blame: Blame) -> None:
    rows, cols = cells
    if place := _overwritten_helper(table, passes):
        is_empty = table.book.sheet(place[0]).stored_at(place[1]) is None
        cause = Cause("fill-stopped-short" if is_empty else "constant-over-formula")
    else:
        suspects = _suspects(table, passes)
        place, cause = next(_causes(table, suspects))
        if cause.traits.is_of_counting and not _rival_counts(table):
            place = max(suspects, key=lambda suspect: len(table.seen[suspect]))
    fill = table.fills.get(place, table.fill)
    is_mostly_wrong = place in table.seen and 2 * len(rows) > len(fill.rows)
    if is_mostly_wrong or cause.traits.is_of_whole_fill:
        blame.add(cause, fill.sheet, fill.rows, fill.cols)
    else:
        down, across = _offset(table, place[1])
        blame.add(cause, place[0], *_helpers_of(table, place, rows + down, cols + across))


def _blame_unwritten_helpers(failure: Disproof, blame: Blame) -> bool:
    """A formula that sees no neighbours, because the grid of counts that it reads is blank."""
    table, fill = failure.table, failure.table.fill
    if len(table.cells_read) > 1 or len(fill.rows) < 4:
        return False
    for read in table.book.needs(fill).reads:
        if read.corners[1:] or read.is_fixed or table.terms.depends_on_a_board(read, fill):
            continue
        sheet, there = table.book.sheet(read.sheet), read.seen_from(fill.rows, fill.cols)
        rows, cols, _ = np.broadcast_arrays(there.top, there.left, fill.rows)
        if (sheet.stored.kind.take(sheet.index(rows, cols)) == EMPTY).all():
            blame.add(Cause("formula-missing"), read.sheet, rows, cols)
            return True
    return False


def _helpers_of(table: TruthTable, place: Place, rows: Ints, cols: Ints) -> tuple[Ints, Ints]:
    """Those of these cells that are like the culprit, as a helper grid's are."""
    sheet = table.book.sheet(place[0])
    numbers = sheet.numbers_of(rows, cols)
    culprit = sheet.fill_numbers.item(sheet.place(place[1]))
    alike = (numbers == culprit) & (rows > 0) & (cols > 0)
    return rows[alike], cols[alike]


def _offset(table: TruthTable, cell: Cell) -> Cell:
    return Cell(cell.row - table.cell.row, cell.col - table.cell.col)


def _rival_counts(table: TruthTable) -> list[Place]:
    """Where several whole counts are read, the slip is in choosing them and not in any one."""
    counts = [it for it, seen in table.seen.items() if len(seen) >= len(table.neighbourhood) - 1]
    return counts if counts[1:] else []


def _overwritten_helper(table: TruthTable, passes: list[TruthTable]) -> Place | None:
    """A constant that this cell reads where the cells that are right read a formula."""
    usual = {(sheet, _offset(other, cell)) for other in passes for sheet, cell in other.seen}
    lost = (place for place in table.constants if (place[0], _offset(table, place[1])) in usual)
    return next(lost, None)


def _suspects(table: TruthTable, passes: list[TruthTable]) -> list[Place]:
    """The formula cells that took part, but for those whose formula works elsewhere."""
    cleared = {id(fill.formula) for other in passes for fill in other.fills.values()}
    return [at for at, it in table.fills.items() if id(it.formula) not in cleared] or [*table.fills]


def _causes(table: TruthTable, suspects: list[Place]) -> Iterator[tuple[Place, Cause]]:
    """The likeliest first. There is always one."""
    for symptom in _SYMPTOMS:
        for place in suspects:
            if cause := symptom(table, place):
                yield place, cause
    if table.extras and not table.has_a_wrong_case:
        yield suspects[0], Cause.of("shifted-range/far", cell=next(iter(table.extras.values()))[1])
    yield suspects[0], _unread(table) or _unfit_value(table) or behaviour.explain(table)


def _reads(table: TruthTable, place: Place) -> list[Read]:
    """Those that the user wrote, and can find: a local formula has others too."""
    written = needs_of(_as_written(table, place), place[0], table.book.book).reads
    return [read for read in table.book.needs(table.fills[place]).reads if read in written]


def _as_written(table: TruthTable, place: Place) -> Node:
    return table.book.book.sheet(place[0]).formula_at(place[1]) or Constant(None)


def _broken(table: TruthTable, place: Place) -> Cause | None:
    if names := table.book.needs(table.fills[place]).unknown_names:
        return Cause.of("unknown-name", name=names[0])
    if ErrorValue.REF in literals(_as_written(table, place)):
        return Cause("broken-reference")
    return None


def _other_case(table: TruthTable, place: Place) -> Cause | None:
    alive, asked = table.terms.alive, list(literals(_as_written(table, place)))
    if isinstance(alive, str) and table.book.book.matching.minds_case:
        for text in (it for it in asked if it != alive and str(it).lower() == alive.lower()):
            return Cause.of("wrong-value/case", value=as_typed(text), alive=as_typed(alive))
    return None


def _other_generation(table: TruthTable, place: Place) -> Cause | None:
    for reader, (sheet, cell) in table.of_other_boards:
        if reader == place:
            if sheet == table.fill.sheet and (
                sheet != table.terms.sheet or table.fill.area.holds(cell)
            ):
                return Cause("wrong-generation/own")
            key = "wrong-generation/grid" if sheet == table.terms.sheet else "wrong-generation"
            return Cause.of(key, sheet=sheet)
    return None


def stray_dollar(table: TruthTable, place: Place) -> Cause | None:
    """A reference that is held in place, and so takes in a cell that is none of its business."""
    fill = table.fills[place]
    astray = [*table.extras.values(), *(table.seen if table.extras else ())]
    for read in _reads(table, place):
        pins_rows = any(corner.row_fixed for corner in read.corners) and np.ptp(fill.rows)
        pins_cols = any(corner.col_fixed for corner in read.corners) and np.ptp(fill.cols)
        region, is_whole = (read.sheet, read.at(place[1])), read.is_fixed and read.corners[1:]
        is_board = is_whole and min(region[1].shape) >= min(table.terms.area.shape) - 2
        if (pins_rows or pins_cols) and not is_board and any(lies_in(it, region) for it in astray):
            return Cause.of("stray-dollar", reference=_spelled(read, fill.first))
    return None


def _missing_dollar(table: TruthTable, place: Place) -> Cause | None:
    """A reference to a number, which was right where the fill began and has wandered since."""
    fill = table.fills[place]
    for read in _reads(table, place):
        first, seen = read.corners[0], read.seen_from(fill.rows, fill.cols)
        wanders = (np.ptp(fill.rows) and not first.row_fixed) or (
            np.ptp(fill.cols) and not first.col_fixed
        )
        if wanders and not table.terms.touches_a_board(read, fill):
            is_blank = table.book.sheet(read.sheet).is_blank(seen.top, seen.left)
            if not is_blank[0] and is_blank.mean() >= 0.5:
                return Cause.of("missing-dollar", reference=_spelled(read, fill.first))
    return None


def _shifted(table: TruthTable, place: Place) -> Cause | None:
    extras = [cell for identity, (_, cell) in table.extras.items() if identity in table.seen[place]]
    fill = table.fills[place]
    if not extras or place in _rival_counts(table):
        return None
    for read in _reads(table, place):
        if read.sheet == table.terms.sheet and read.at(place[1]).holds(extras[0]):
            return Cause.of("shifted-range", reference=_spelled(read, fill.first), cell=fill.first)
    return None


def _unread(table: TruthTable) -> Cause | None:
    seen = table.cells_read
    unread = [k for k, it in enumerate(table.neighbourhood) if it >= 0 and it not in seen]
    if not any(identity >= 0 for identity in seen):
        return Cause("board-ignored")
    if unread == [0]:
        return Cause("own-state-ignored")
    if unread:
        return Cause.of("neighbour-missing", which=behaviour.directions(table, unread))
    return None


def _unfit_value(table: TruthTable) -> Cause | None:
    """Faults of what a cell holds, rather than of when it lives."""
    for dead in (0.0, None):
        plain = replace(table.terms.claim, dead=[DeadValue(dead, dead)], switches=())
        if TruthTable(Terms(table.book, plain), table.fill, table.cell).is_right:
            fails = table.results.holds(ErrorValue.VALUE).any() and ("", "") in table.terms.dead
            return Cause("text-in-arithmetic" if fails else "dead-cell-misread")
    unfit = table.results[~table.gives_life & ~table.gives_death]
    if not unfit.kind.size:
        return None
    alive = as_typed(table.terms.claim.after.notation.alive)
    key = "wrong-value" if alive == "1" else "wrong-value/other"
    return Cause.of(key, value=as_typed(unfit.item(0)), alive=alive)


def _spelled(read: Read, here: Cell) -> str:
    """Without its sheet, so that the same mistake on every sheet reads the same."""
    first, last = (replace(corner, sheet=None) for corner in (read.corners[0], read.corners[-1]))
    return spell(Range(first, last) if read.corners[1:] else first, here)


_SYMPTOMS: tuple[Callable[[TruthTable, Place], Cause | None], ...] = (
    _broken,
    _other_generation,
    stray_dollar,
    _missing_dollar,
    _shifted,
    _other_case,
)
