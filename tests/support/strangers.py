"""Life workbooks in layouts, idioms and notations drawn at random, right or with one slip."""

import re
from dataclasses import dataclass, field
from itertools import product

from openpyxl import Workbook
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.formula import ArrayFormula

from sheetlife.formula.addresses import Area
from sheetlife.life import CONWAY, Rule, Universe

AROUND = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
NOTATIONS = [(1, 0), (1, ""), ("x", ""), ("#", "."), (True, False)]
SLIPS = [
    (r"=3", "=4"),
    (r"=2", ">=2"),
    (r"OR\(", "AND("),
    (r">=", ">"),
    (r"\+1,", ","),
    (r"-1,-1", "-1,0"),
    (r"-\([^()]*\)", ""),
    (r"\+\([^()]*\)", ""),
    (r"(?<=[A-Z])\d+", lambda row: str(int(row[0]) + 1)),
    (r"(?<=[A-Z])\d+(?!.*[A-Z]\d)", lambda row: str(int(row[0]) + 1)),
    (r"IF\((OR\(.*\))(?=,[^,]*,[^,]*\)$)", r"IF(\1=1"),
    (r"^.*$", "0"),
]


def literal(value):
    return f'"{value}"' if isinstance(value, str) else str(value).upper()


@dataclass
class Grid:
    sheet: object
    area: Area

    def cell(self, row, col):
        return self.sheet.cell(self.area.top + row, self.area.left + col)

    def ref(self, row, col, dollar=""):
        letters = get_column_letter(self.area.left + col)
        return f"{quote_sheetname(self.sheet.title)}!{dollar}{letters}{dollar}{self.area.top + row}"

    def span(self, top, left, bottom, right, dollar=""):
        return self.ref(top, left, dollar) + ":" + self.ref(bottom, right, dollar).split("!")[1]


@dataclass
class Stranger:
    """`boards` are the start and each generation. A book with a `switch` iterates."""

    rng: object
    book: Workbook = field(default_factory=Workbook)
    boards: list = field(default_factory=list)
    written: list = field(default_factory=list)
    """The cells of each grid, or border, of formulas."""
    switch: object = None

    def __post_init__(self):
        pick = self.rng.choice
        self.rows, self.cols = self.rng.randint(4, 7), self.rng.randint(4, 8)
        self.alive, self.dead = pick(NOTATIONS)
        self.placing = pick(["sheets", "beside", "below"])
        self.edges = pick(["dead", "dead", "border", "by hand", "by MOD"])
        self.counting = pick(
            ["COUNTIF", "cells", "SUMPRODUCT", "OFFSET", "INDIRECT", "mask", "SUM"]
        )
        self.stating = pick(["nothing", "in words", "bounds", "table"])
        self.shape = pick(["direct", "helper grid", "LET", "copied", "loop", "one array"])
        self.dollar = pick(["", "", "", "$"])
        if self.shape == "loop" and (self.placing == "beside" or self.edges == "border"):
            self.placing, self.edges = "below", "by hand"  # else Excel's order spoils it
        self.rule = self._rule()
        self.universe = Universe(
            self.rows, self.cols, self.rule, "dead" if self.edges == "dead" else "torus"
        )
        self._grids, self.panel = 0, self.book.active
        self.panel.title = "0 panel"
        self._state_the_rule()
        self._lay_out()

    def __str__(self):
        facts = (self.shape, self.placing, self.edges, self.counting, self.stating, self.dollar)
        return f"{self.universe}, {self.alive!r}: {', '.join(facts)}"

    def spoil(self):
        """Makes one slip, in one cell or throughout a grid. It may turn out harmless."""
        while True:
            cells, (old, new) = self.rng.choice(self.written), self.rng.choice(SLIPS)
            cells = self.rng.choice([cells, [self.rng.choice(cells)]])
            before = [getattr(cell.value, "text", cell.value) for cell in cells]
            after = ["=" + re.sub(old, new, text[1:], count=1) for text in before]
            is_erased = after[0] == "=0" and (cells[1:] or self.shape == "one array")
            if after != before and not is_erased:  # what is left then is another book
                for cell, text in zip(cells, after, strict=True):
                    is_array = isinstance(cell.value, ArrayFormula)
                    cell.value = ArrayFormula(cell.value.ref, text) if is_array else text
                return f"{cells[0].parent.title}!{cells[0].coordinate} ×{len(cells)}: {after[0]}"

    def _rule(self):
        if self.stating == "nothing" or self.rng.random() < 0.4:
            return CONWAY
        if self.stating == "bounds":
            return Rule.parse(self.rng.choice(["B3/S234", "B34/S34", "B2/S12", "B345/S5"]))
        return Rule.parse(self.rng.choice(["B36/S23", "B3678/S34678", "B368/S245", "B1357/S1357"]))

    def _state_the_rule(self):
        if self.stating == "in words" or str(self.rule) in ("B3/S234", "B2/S12", "B345/S5"):
            self.panel["A1"] = f"My automaton, {self.rule}"
        for row, number in enumerate(self.rule.bounds if self.stating == "bounds" else (), 1):
            self.panel.cell(row, 3, number)
        for alive, count in product((0, 1), range(9)) if self.stating == "table" else ():
            self.panel.cell(1 + alive, 3 + count, int(self.rule.lives(alive, count)))

    def _grid(self):
        nth, self._grids = self._grids, self._grids + 1
        if self.placing == "sheets" or not nth:
            self.sheet = self.book.create_sheet(
                f"{nth + 1} {self.rng.choice(['Лист', 'now', 'g'])}"
            )
            self.corner = self.rng.randint(2, 4), self.rng.randint(2, 4)
        top = self.corner[0] + nth * (self.rows + 3) * (self.placing == "below")
        left = self.corner[1] + nth * (self.cols + 3) * (self.placing == "beside")
        return Grid(self.sheet, Area(top, left, top + self.rows - 1, left + self.cols - 1))

    def _fill(self, grid, formula, cells=None):
        cells = cells or list(product(range(self.rows), range(self.cols)))
        for row, col in cells:
            grid.cell(row, col).value = "=" + formula(row, col)
        self.written.append([grid.cell(*cell) for cell in cells])
        return grid

    def _lay_out(self):
        board = self._grid()
        for cell in product(range(self.rows), range(self.cols)):
            value = self.alive if self.rng.random() < 0.4 else self.dead
            board.cell(*cell).value = None if value == "" else value
        self.boards.append(board)
        if self.shape == "loop":
            self.book.calculation.iterate, self.book.calculation.iterateCount = True, 1
            self.switch, self.panel["A5"] = (self.panel.title, Area(5, 1, 5, 1)), 1
            now, after = self._grid(), self._grid()
            switch = "IF('0 panel'!$A$5=1,{},{})"
            self._fill(now, lambda *at: switch.format(board.ref(*at), after.ref(*at)))
            self.boards.append(self._step(now, after))
            return
        for generation in range(self.rng.randint(1, 3)):
            if generation and self.shape == "copied":
                board = self._fill(self._grid(), board.ref)
            self.boards.append(board := self._step(board, None))

    def _step(self, board, after):
        if self.edges == "border":
            ring = product(range(-1, self.rows + 1), range(-1, self.cols + 1))
            ring = [cell for cell in ring if cell != self.universe.locate(*cell)]
            self._fill(board, lambda *at: board.ref(*self.universe.locate(*at)), ring)
        if self.shape == "one array":
            return self._array_step(board, self._grid())
        count = lambda *at: self._count(board, *at)  # noqa: E731
        if self.shape == "helper grid":
            count = self._fill(self._grid(), count).ref

        def formula(row, col):
            own = self._is_alive(board.ref(row, col, self.dollar))
            if self.shape == "LET":
                return f"_xlfn.LET(_xlpm.n,{count(row, col)},{self._decide('_xlpm.n', own)})"
            return self._decide(f"({count(row, col)})", own)

        return self._fill(after or self._grid(), formula)

    def _is_alive(self, cells):
        return f"({cells}={literal(self.alive)})"

    def _count(self, board, row, col):
        own, mark = self._is_alive(board.ref(row, col, self.dollar)), literal(self.alive)
        whole = board.span(0, 0, self.rows - 1, self.cols - 1, "$")
        if self.edges == "by MOD":
            down, across = f"ROW({board.ref(row, col)})", f"COLUMN({board.ref(row, col)})"
            index = "INDEX({},MOD({}+{},{})+1,MOD({}+{},{})+1)"
            top, left = board.area.first
            cells = (
                index.format(whole, down, i - top, self.rows, across, j - left, self.cols)
                for i, j in AROUND
            )
            return "+".join(map(self._is_alive, cells))
        is_at_an_edge = row in (0, self.rows - 1) or col in (0, self.cols - 1)
        if self.counting == "cells" or (self.edges == "by hand" and is_at_an_edge):
            cells = [(row + i, col + j) for i, j in AROUND]
            cells = (
                [self.universe.locate(*it) for it in cells] if self.edges == "by hand" else cells
            )
            return "+".join(self._is_alive(board.ref(*cell, self.dollar)) for cell in cells)
        window = board.span(row - 1, col - 1, row + 1, col + 1, self.dollar)
        if self.counting == "mask":
            framed, here = board.span(-1, -1, self.rows, self.cols, "$"), board.ref(row, col)
            near = (f"(ABS({it}({framed})-{it}({here}))<2)" for it in ("ROW", "COLUMN"))
            return f"SUMPRODUCT({self._is_alive(framed)}*{'*'.join(near)})-{own}"
        if self.counting == "SUMPRODUCT":
            return f"SUMPRODUCT({self._is_alive(window)}*{{1,1,1;1,0,1;1,1,1}})"
        if self.counting == "SUM" and self.alive is not True and self.alive == 1:
            return f"SUM({window})-{own}"
        made = {
            "OFFSET": f"OFFSET({board.ref(row, col)},-1,-1,3,3)",
            "INDIRECT": f'INDIRECT("{window}")',
        }
        return f"COUNTIF({made.get(self.counting, window)},{mark})-{own}"

    def _decide(self, count, own):
        if self.stating == "table":
            test = f"INDEX('0 panel'!$C$1:$K$2,{own}+1,{count}+1)=1"
        elif self.stating == "bounds":
            ends = (f"IF({own},'0 panel'!$C${row},'0 panel'!$C${row + 2})" for row in (1, 2))
            test = "AND({0}>={1},{0}<={2})".format(count, *ends)
        else:
            survives, born = (
                ",".join(f"{count}={n}" for n in sorted(counts))
                for counts in (self.rule.survival, self.rule.birth)
            )
            test = f"OR(AND({own},OR({survives})),AND(NOT({own}),OR({born})))"
        return f"IF({test},{literal(self.alive)},{literal(self.dead)})"

    def _array_step(self, board, after):
        """With shifted ranges where there is a margin; else with the board rolled round."""
        last, whole = (self.rows - 1, self.cols - 1), board.span(0, 0, self.rows - 1, self.cols - 1)
        shifted = [board.span(i, j, last[0] + i, last[1] + j) for i, j in AROUND]
        if self.edges in ("by hand", "by MOD"):
            roll = "_xlfn.CHOOSE{}({},MOD(_xlfn.SEQUENCE({n})+{},{n})+1)"
            shifted = [
                roll.format(
                    "COLS", roll.format("ROWS", whole, i - 1, n=self.rows), j - 1, n=self.cols
                )
                for i, j in AROUND
            ]
        each = self._decide("_xlpm.n", self._is_alive("_xlpm.c"))
        counts = "+".join(map(self._is_alive, shifted))
        text = f"=_xlfn.MAP({whole},{counts},_xlfn.LAMBDA(_xlpm.c,_xlpm.n,{each}))"
        after.cell(0, 0).value = ArrayFormula(str(after.area), text)
        self.written.append([after.cell(0, 0)])
        return after
