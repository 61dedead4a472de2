"""On random sheets, each of the evaluator's shortcuts gives what the long way round gives."""

import random

import pytest

from sheetlife.formula.addresses import Area, Cell
from sheetlife.formula.book import Iteration
from sheetlife.formula.evaluation import Calculation
from sheetlife.formula.syntax.parsing import parse
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.values import Values
from tests.support.computing import FAR, at, book, calculation, changes, same
from tests.support.effort import IS_EXHAUSTIVE

pytestmark = pytest.mark.filterwarnings("error")

SEEDS = range(1000 if IS_EXHAUSTIVE else 30)
WHOLE = Area(1, 1, 11, 10)
FORMS = [
    "{0}+{1}",
    "{0}*2-{1}",
    "IF(MOD({0},2)=0,{1},{2})",
    "IF({0}>1,{1},7)",
    "IF(MOD(ROW()+COLUMN(),3),{0},{1})",
    "CHOOSE(MOD({0},3)+1,{1},{2},{cell})",
    "IFERROR(1/{0},{1})",
    "SUM({range})",
    "SUM(IF({0}>1,{range},{cell}))",
    "SUMPRODUCT(({range}>1)*{0})",
    "SUM(INDEX({range},MOD({0},3),1))",
    "OFFSET({cell},MOD({0},2),-1)",
    "SUM(OFFSET({cell},0,0,MOD({0},2)+1,1))",
    'INDIRECT("R[-1]C["&MOD({0},2)&"]",0)',
    "LET(v,{0},IF(v>2,v,{1}+v))",
    "SUM(MAP({range},LAMBDA(v,IF(v>1,v,{0}))))",
    "REDUCE({0},{range},LAMBDA(a,v,IF(v>1,a+v,a)))",
    "MAX(BYROW({range},LAMBDA(v,SUM(v)+{0})))",
    "IF({0}=5,FOO(),{1})",
]


def formula(rng, here, depth=2):
    def cell():
        row, col = here.row + rng.choice([-2, -1, -1, -1, 0, 1]), here.col + rng.choice([-2, -1, 0])
        return str(Cell(row, col)) if rng.random() < 0.9 else "$B$2"

    if depth == 0 or rng.random() < 0.2:
        return rng.choice([cell(), cell(), str(rng.randrange(4))])
    above = Area(here.row - 2, here.col - 1, here.row - rng.choice([1, 1, 1, 0]), here.col)
    parts = (f"({formula(rng, here, depth - 1)})" for _ in range(3))
    return rng.choice(FORMS).format(*parts, cell=cell(), range=above)


def sheet(rng):
    cells = {"A1:G8": Values.numbers([[rng.randrange(6) for _ in range(7)] for _ in range(8)])}
    for _ in range(3):
        top, left = rng.randrange(3, 7), rng.randrange(3, 7)
        area = Area(top, left, top + rng.randrange(1, 4), left + rng.randrange(3))
        cells[str(area)] = "=" + formula(rng, area.first)
    return cells


def outcome(computing):
    values, failed = computing.attempt("s", *WHOLE.grid)
    return values.where(failed, "failed").tolist()


def formula_cells(computing):
    own = computing.book.sheet("s")
    cells = (Cell(row, col) for row in WHOLE.rows for col in WHOLE.cols)
    return {cell: own.formula_at(cell) for cell in cells if own.formula_at(cell)}


def test_most_cells_of_the_random_sheets_have_a_value():
    """Or the tests below would only compare one refusal with another."""
    sheets = [calculation(sheet(random.Random(seed))) for seed in range(30)]
    failures = [each.failure("s", cell) for each in sheets for cell in formula_cells(each)]
    assert failures.count(None) > len(failures) / 2


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fill_gives_what_its_cells_give_one_by_one(seed):
    cells = sheet(random.Random(seed))
    filled = calculation(cells)
    apart = {str(cell): "=" + spell(tree, cell) for cell, tree in formula_cells(filled).items()}
    for place in apart:
        cells.pop(place, None)
    assert same(outcome(filled), outcome(calculation(cells | apart)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_changed_view_gives_what_a_fresh_calculation_gives(seed):
    rng = random.Random(seed)
    cells = sheet(rng) | {"H1": "#=OFFSET(A1,0,0,MOD(B2,4)+1,2)", "J1": "=SUM(H1:I9)"}
    view, made = calculation(cells), []
    start = view.book
    for _ in range(4):
        at(view, "A1") if rng.random() < 0.3 else outcome(view)
        here = Cell(rng.randrange(3, 10), rng.randrange(3, 10))
        content = rng.choice([None, 1.0, 4.0, "=" + formula(rng, here)])
        change = list(changes({str(here): content, "B2": float(rng.randrange(6))}))
        view, made = view.changed(change), made + change
        assert same(outcome(view), outcome(Calculation(start).changed(made)))


def moved_far_off(tree, cell):
    """The formula of a cell, for a place where it cannot read itself."""
    text = spell(tree, cell).replace("ROW()", str(cell.row)).replace("COLUMN()", str(cell.col))
    text = text.replace('"R[-1]C["&', f'"R{cell.row - 1}C"&{cell.col}+').replace('&"]"', "")
    return parse(text, FAR)


@pytest.mark.parametrize("seed", SEEDS)
def test_sweeping_a_fill_at_a_time_is_sweeping_cell_by_cell(seed):
    rng = random.Random(seed)
    cells = sheet(rng) | {"D4:E6": "=" + formula(rng, Cell(4, 4), 1) + "+SUM(C3:E5)*0+D4"}
    cells = {
        place: c.replace("FOO()", "1") if isinstance(c, str) else c for place, c in cells.items()
    }
    plain = calculation(cells)
    swept = {c: tree for c, tree in formula_cells(plain).items() if plain.failure("s", c)}
    far_off = {cell: moved_far_off(tree, cell) for cell, tree in swept.items()}
    state, results = plain, [("s", Area(*cell, *cell), None) for cell in swept]
    for cell in [*swept, *swept]:
        state = state.changed([*results, ("s", Area(*FAR, *FAR), far_off[cell])])
        results = [("s", Area(*cell, *cell), state.cell("s", FAR))]
    iterated = Calculation(book(cells, iteration=Iteration(1)), presses=2)
    assert same(outcome(iterated), outcome(state.changed(results)))
