"""The formulas of an endless book of format 1, which is checked but no longer written.

Each half of its `steps` has a board that steps cell by cell, the memory on its right, and below
them the memory unpacked.
"""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from sheetlife.formula.addresses import Area, Cell, column_letters
from sheetlife.formula.syntax.parsing import parse
from sheetlife.layout import STEPS, WATCH, Layout, strips
from sheetlife.layout.endless import EndlessLayout
from sheetlife.life import Universe
from sheetlife.workbook.model import Block, Style


class _Half(NamedTuple):
    coming: Layout
    memory: Area
    board: Layout

    @property
    def total(self) -> Cell:
        return Cell(self.board.origin.row - 1, 1)


def steps(universe: Universe) -> list[tuple[Layout, Layout]]:
    """From the even board, and from the odd one."""
    even, odd = _halves(universe)
    return [(even.board, odd.coming), (odd.board, even.coming)]


def blocks(universe: Universe) -> dict[str, list[Block]]:
    """All but the steps, by sheet."""
    places, (even, odd) = EndlessLayout(universe), _halves(universe)
    done, is_odd = (Cell(odd.board.area.bottom + n, 1) for n in (2, 3))
    counters = {
        Cell(1, 1): "PLAYING+0*RAND()",
        Cell(2, 1): "IF($A$1=1,$A$2+1,0)",
        even.total: f"SUM({even.memory})",
        odd.total: f"SUM({odd.memory})",
        done: f"0*({even.total}+{odd.total})+A2",
        is_odd: f"MOD({done},2)",
    }
    latest = f"IF(steps!$A${is_odd.row},{{}},{{}})".format
    numbers = {
        places.generation: f"settings!B25+steps!{done}",
        places.population: latest(*(f"SUM(steps!{half.board.area})" for half in (odd, even))),
    }
    shown = latest(*(f"steps!{half.board.origin}" for half in (odd, even)))
    board = parse(shown, places.shown.origin)
    on_steps, on_watch = ([*starmap(_cell, it.items())] for it in (counters, numbers))
    on_watch += (Block(*places.shown.on_sheet(it), formula=board) for it in places.shown.inside())
    return {STEPS: [*on_steps, *_memory(universe)], WATCH: on_watch}


def _halves(universe: Universe) -> list[_Half]:
    halves = []
    for top in (5, 7 + 2 * universe.rows):
        coming = Layout(universe, Cell(top, 2))
        *_, bottom, right = coming.area
        memory = Area(top, right + 2, bottom, right + 1 + len(strips(universe)))
        halves.append(_Half(coming, memory, Layout(universe, Cell(bottom + 2, 2))))
    return halves


def _memory(universe: Universe) -> Iterator[Block]:
    halves, span = _halves(universe), universe.grid.period
    for number, strip in enumerate(strips(universe)):
        left, right = halves[0].board.columns_of(strip)
        weights = Area(3, left, 3, right)
        yield Block.listing(weights, [2 ** (1 + n // span) for n in range(len(weights.cols))])
        for parity, half in enumerate(halves):
            col = half.memory.left + number
            for nth, row in enumerate(half.memory.rows, start=1):
                code, other = Cell(row, col), halves[1 - parity].total
                take = f"0*{other}+SUMPRODUCT({Area(row, left, row, right)},{weights})"
                turn = f"IF(MOD({code},2)=0,{code}+1,{take}+{2**26})"
                if parity:
                    turn = f"IF(MOD({code},2)=1,{code}-1,{take}+1)"
                if nth % 100 and nth < universe.rows:
                    turn = f"0*{Cell(row + 1, col)}+{turn}"
                yield _cell(code, f"IF(A1=1,{turn},0)")
            first = f"${column_letters(col)}{half.memory.top}"
            cell = f"MOD(INT({first}/B$3),2)"
            if not parity:
                cell = f"IF({first}<2,IF(start!B2=1,1,0),{cell})"
            unpacked = parse(cell, half.board.origin)
            for part in half.board.subgrids(range(universe.rows), strip):
                yield Block(*half.board.on_sheet(part), formula=unpacked)


def _cell(cell: Cell, formula: str) -> Block:
    return Block.at(cell, None, Style(), formula=parse(formula, cell))
