"""Every figure does what the library says of it."""

from itertools import islice, product

import numpy as np
import pytest
from pysat.solvers import Solver

from sheetlife import figures, find_figure, place, place_to_run, run
from sheetlife.errors import InputError
from sheetlife.templates import LANGUAGES

WIDTH = 1 << 16


def history(figure):
    """Life on a plane too wide to cross. A cell is its `row * WIDTH + sheared column`."""
    rule, grid = figure.rule, figure.rule.grid
    rows, cols = np.nonzero(place(figure.name).board)
    cells = rows * WIDTH + cols + grid.shear(rows) + WIDTH // 2
    # Each live cell votes once for itself, and twice for each of its neighbours.
    ways = np.array([0, *[down * WIDTH + right for down, right in grid.steps] * 2])
    lives = np.array([rule.lives(votes % 2, votes // 2) for votes in range(len(ways) + 1)])
    while True:
        yield cells
        near, votes = np.unique(cells[:, None] + ways, return_counts=True)
        cells = near[lives[votes]]


def shape(cells):
    top, left = min(cells)
    return frozenset((row - top, col - left) for row, col in cells)


def first(figure, count):
    """The first generations, as sets of (row, sheared column)."""
    boards = islice(history(figure), count)
    return [frozenset(divmod(cell, WIDTH) for cell in cells.tolist()) for cells in boards]


def recurs(figure, period=1, since=0):
    boards = first(figure, since + period + 1)
    return boards[-1] == boards[since] and len(set(boards)) == since + period


def flies(figure, period, distance):
    boards = first(figure, period + 1)
    down, right = np.subtract(min(boards[-1]), min(boards[0]))
    return (
        shape(boards[-1]) == shape(boards[0])
        and len(set(boards)) == period + 1
        and figure.rule.grid.distance(down, right) == distance
        and (down == right != 0) == (figure.kind == "diagonal-ship")
    )


def fires(figure, period):
    gun, later = first(figure, period + 1)[::period]
    return gun < later and shape(later - gun) in map(shape, first(find_figure("glider"), 4))


def settles(figure, settles, population):
    populations = [len(cells) for cells in islice(history(figure), settles - 1, settles + 30)]
    return populations[0] != population and set(populations[1:]) == {population}


def dies(figure, dies):
    return [bool(cells) for cells in first(figure, dies + 1)[-2:]] == [True, False]


def launches(figure, ships, period):
    boards = first(figure, 100)
    middle = boards[60] & boards[60 + 3 * period * 5]
    flying, centre = boards[60] - middle, np.mean(list(boards[0]), axis=0)
    halves = [{cell for cell in flying if (cell[0] < centre[0]) == up} for up in (True, False)]
    rockets = [place(f"rocket@turn{60 * n}{m}") for n in range(6) for m in ("", ",mirror")]
    phases = {
        shape({(row, col + (row + 1) // 2) for row, col in np.argwhere(board).tolist()})
        for rocket in rockets
        for board in islice(rocket.universe.history(rocket.board), 3)
    }
    return (
        sum(shape(half) in phases for half in halves) == ships
        and np.allclose(np.mean(list(middle), axis=0), centre)
        and [middle <= board for board in boards[61 : 61 + period]]
        == [False] * (period - 1) + [True]
    )


def has_no_predecessor(figure):
    board = figure.colony().board
    cells = np.arange(1, (len(board) + 2) * (len(board[0]) + 2) + 1).reshape(len(board) + 2, -1)
    outcomes = {
        states: figure.rule.lives(states[4], sum(states) - states[4])
        for states in product((0, 1), repeat=9)
    }
    with Solver(name="cadical153") as solver:
        for (row, col), alive in np.ndenumerate(board):
            block = cells[row : row + 3, col : col + 3].ravel().tolist()
            for states, lives in outcomes.items():
                if lives != alive:
                    solver.add_clause(
                        [-v if on else v for v, on in zip(block, states, strict=True)]
                    )
        return not solver.solve()


WITNESSES = {
    "still": recurs,
    "oscillator": recurs,
    "forerunner": recurs,
    "ship": flies,
    "diagonal-ship": flies,
    "gun": fires,
    "methuselah": settles,
    "vanishing": dies,
    "launcher": launches,
    "orphan": has_no_predecessor,
}


@pytest.mark.parametrize("figure", figures(), ids=lambda figure: figure.name)
def test_a_figure_behaves_as_stated(figure):
    assert WITNESSES[figure.kind](figure, **figure.facts)


def test_a_glider_has_a_predecessor_so_the_witness_can_fail():
    assert not has_no_predecessor(find_figure("glider"))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_figure_is_found_by_each_name_and_described(lang):
    for figure in figures():
        assert all(find_figure(name, figure.rule) is figure for name in figure.names[lang])
        assert find_figure(figure.name) is figure
        assert figure.behaviour(lang) and figure.credit(lang)


def test_case_spaces_and_the_dots_of_yo_do_not_matter():
    assert place("Ружье  Госпера") == place("gosper_glider_gun") == place("gosper-gun")


def test_the_rule_chooses_between_two_blinkers():
    assert place("мигалка").population == 3
    assert place("мигалка", rule="hex").population == 2


def test_a_part_of_a_name_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean 'pentadecathlon'"):
        find_figure("decathl")


def test_the_hyperboloid_is_two_blinkers_that_neither_would_be_alone():
    start, after = first(find_figure("hyperboloid"), 3)[::2]
    steps = find_figure("hyperboloid").rule.grid.steps
    touching = [sum((row + r, col + c) in start for r, c in steps) for row, col in start]
    assert touching == [1, 1, 1, 1]
    assert after != start


def test_the_gun_brings_dead_edges_so_that_it_never_shoots_itself():
    assert run(place("gosper-gun", room=True)).period % 30 == 0
    assert run(place("gosper-gun", edges="torus", room=True)).period % 30 != 0


def test_a_methuselah_brings_the_room_in_which_it_leaves_what_it_should():
    on_board, on_plane = run(place("r-pentomino", room=True)), run(place_to_run("r-pentomino"))
    counts = {tally.name: tally.count for tally in on_board.objects}
    standing = [tally for tally in on_plane.objects if tally.kind != "spaceship"]
    assert all(counts[tally.name] >= tally.count for tally in standing)
