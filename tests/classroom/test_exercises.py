"""Solves what the worksheets show with the naive Life of the tests, and compares with the key."""

import re
from functools import cache
from itertools import accumulate, combinations

import numpy as np
import pytest

from sheetlife.build import build_workbook
from sheetlife.classroom.exercises import EXERCISES, choose
from sheetlife.classroom.making.pages.worksheets import Pages
from sheetlife.errors import InputError
from sheetlife.formula.addresses import parse_place
from sheetlife.layout import Layout
from sheetlife.life import Rule, Universe
from sheetlife.recomputation import recompute
from tests.support.boards import naive_step, picture, soup
from tests.support.lessons import lesson

CLASS = 30
WORLDS = [("Life", "torus"), ("Life", "dead"), ("hex", "torus"), ("B36/S23", "torus")]


@cache
def printed(rule, edges):
    pages = Pages(lesson(CLASS, rule, edges, exercises=list(EXERCISES)))
    return pages.worksheets()["pupils"], pages.answers()["pupils"]


class World:
    def __init__(self, rule, edges):
        self.rule, self.edges = Rule.parse(rule), edges
        self.sheets, self.keys = printed(rule, edges)

    def variants(self, name):
        """For each pupil: the question and its boards, the answer and its boards."""
        place = list(EXERCISES).index(name)
        for sheet, key in zip(self.sheets, self.keys, strict=True):
            question, answer = sheet["exercises"][place], key["exercises"][place]
            yield question, boards(question), answer, boards(answer)

    def step(self, board, times=1, rule=None, edges=None):
        universe = Universe(*board.shape, rule or self.rule, edges or self.edges)
        for _ in range(times):
            board = naive_step(universe, board)
        return board

    def neighbours(self, board):
        """For each cell, the count under which a rule of that count alone gives life."""
        only = [frozenset([count]) for count in range(self.rule.grid.degree + 1)]
        return np.argmax([self.step(board, rule=Rule(it, it, self.rule.grid)) for it in only], 0)

    def shape(self, board):
        """The least of the figure's turns and mirrors, as points of the plane."""
        is_hex = self.rule.grid.suffix
        points = [
            complex(c + r % 2 / 2, r * 3**0.5 / 2) if is_hex else complex(c, r)
            for r, c in np.argwhere(board)
        ]
        turns = [np.exp(2j * np.pi * n / (6 if is_hex else 4)) for n in range(6)]
        centred = np.array(points) - np.mean(points)
        views = (turn * side for turn in turns for side in (centred, centred.conj()))
        return min(tuple(sorted((round(p.real, 5), round(p.imag, 5)) for p in v)) for v in views)


@pytest.fixture(params=WORLDS, ids="-".join)
def world(request):
    return World(*request.param)


def boards(exercise):
    return [picture(" ".join(each["board"])) for each in exercise["boards"]]


def bold_numbers(answer):
    return [int(number.replace(",", "")) for number in re.findall(r"\*([\d,]+)\*", answer["text"])]


def cells(board):
    return list(map(tuple, np.argwhere(board).tolist()))


def test_the_neighbours_are_counted_rightly(world):
    for question, [board], answer, _ in world.variants("neighbours"):
        lettered, counts = question["boards"][0]["lettered"], world.neighbours(board)
        assert bold_numbers(answer) == [counts[cell] for cell in lettered]


def test_births_and_deaths_are_marked_rightly(world):
    for _, [board], answer, _ in world.variants("changes"):
        after, marks = world.step(board), answer["boards"][0]
        assert (marks["born"], marks["dying"]) == (cells(after & ~board), cells(board & ~after))
        assert bold_numbers(answer) == [len(marks["born"]), len(marks["dying"])]


def test_two_steps_are_right_and_need_no_thought_for_the_edges(world):
    for _, [start, *_], _, key in world.variants("step"):
        for edges in "torus", "dead":
            assert np.array_equal(key, [world.step(start, n, edges=edges) for n in (1, 2)])


def test_the_seam_is_crossed_and_matters(world):
    for _, [start, _], _, [after] in world.variants("seam"):
        assert np.array_equal(after, world.step(start, edges="torus"))
        assert not np.array_equal(after, world.step(start, edges="dead"))


def test_the_fate_is_named_rightly_and_shows_in_the_last_board(world):
    kinds = set()
    for _, [start, *blanks], answer, key in world.variants("fate"):
        history = [cells(world.step(start, n)) for n in range(len(blanks) + 1)]
        assert list(map(cells, key)) == history[1:]
        since = history.index(history[-1])
        if not history[-1]:
            wanted = "Dies out", [since]
        elif since == len(blanks) - 1:
            wanted = "Stable", [since]
        else:
            assert since < len(blanks)
            wanted = "Repeats", [len(blanks) - since, since]
        assert (answer["text"].split("*")[1], bold_numbers(answer)) == wanted
        kinds.add(wanted[0])
    assert len(kinds) > 1


def test_exactly_one_mistake_is_planted(world):
    for _, [before, shown], answer, _ in world.variants("mistake"):
        [wrong] = cells(shown ^ world.step(before))
        assert answer["boards"][0]["ringed"] == [wrong]
        assert bold_numbers(answer) == [world.neighbours(before)[wrong]]
        assert answer["text"].endswith("dead." if shown[wrong] else "alive.")


def test_the_completed_figure_lasts_and_the_key_counts_the_ways(world):
    for number, (question, [given], answer, [whole]) in enumerate(world.variants("still-life")):
        period = 2 if world.rule.grid.suffix else 1
        assert ("oscillator" in question["title"]) == (period == 2)
        assert cells(whole ^ given) == answer["boards"][0]["ringed"]
        assert whole.sum() == given.sum() + 2
        assert np.array_equal(world.step(whole, period), whole)
        if number < 3:
            ways = 0
            for one, other in combinations(cells(~given), 2):
                trial = given.copy()
                trial[one] = trial[other] = True
                ways += np.array_equal(world.step(trial, period), trial)
            assert (bold_numbers(answer) or [1]) == [ways]


def test_the_predecessor_leads_to_the_board_and_is_said_to_be_one_of_many(world):
    for question, [_, target], answer, [parent] in world.variants("predecessor"):
        assert np.array_equal(world.step(parent), target)
        assert f"{parent.sum()} live cells are enough" in question["text"]
        assert bold_numbers(answer)[0] > 1


def test_two_different_boards_have_one_successor(world):
    for _, [one, _, other, _], answer, [after] in world.variants("orphans"):
        assert not np.array_equal(one, other)
        assert cells(world.step(one)) == cells(world.step(other)) == cells(after)
        assert bold_numbers(answer) == [2**16, 2**16 - 1]


def test_the_count_of_orphans_is_the_known_one():
    _, _, answer, _ = next(World("Life", "dead").variants("orphans"))
    assert answer["text"].endswith("Orphans: 53,877.")


@pytest.mark.parametrize("rule", dict(WORLDS))
def test_the_faulty_formula_goes_wrong_and_the_key_s_repair_mends_it(rule, tmp_path):
    world = World(rule, "torus")  # a formula is the same whatever the edges are
    book, colony = tmp_path / "soup.xlsx", soup(Universe(16, 18, world.rule), density=0.3)
    build_workbook(book, colony, generations=9, overview=False)
    layout = Layout(colony.universe)
    history = list(accumulate(range(9), lambda board, _: world.step(board), initial=colony.board))
    kinds = {re.sub("`.*?`", "", each[2]["text"]): each for each in world.variants("formula")}
    assert len(kinds) >= 5
    for question, _, answer, _ in kinds.values():
        cell, sheet = re.findall("`(.*?)`", question["text"])
        wrong, right = re.findall("`(.*?)`", answer["text"])
        faulty = "".join(line.strip() for line in question["formula"])
        mended = re.sub(re.escape(wrong) + "(?=[,)])", right, faulty)
        wanted = history[int(sheet[:2])]
        top, left = layout.position(parse_place(cell)[1].first)
        filled = [(row, col) for row in range(top, 15) for col in range(left, 16)]
        for formula, works in (faulty, False), (mended, True):
            rows = recompute(book, sheet, {f"{cell}:{layout.area.last}": formula})
            results = (rows[r - 1][c - 1] for r, c in (layout.address(*each) for each in filled))
            assert ([it == 1 for it in results] == [wanted[each] for each in filled]) == works


@pytest.mark.parametrize("name", [name for name in EXERCISES if name not in ("formula", "orphans")])
def test_no_figure_is_another_turned_or_mirrored_and_all_are_of_a_size(world, name):
    given = [next(filter(np.any, shown)) for _, shown, _, _ in world.variants(name)]
    assert len(set(map(world.shape, given))) == CLASS
    sizes = [board.sum() for board in given]
    assert max(sizes) - min(sizes) <= (3 if name == "still-life" else 2)


def test_the_other_exercises_and_the_starts_differ_too(world):
    pairs = {
        frozenset(map(world.shape, shown[::2])) for _, shown, _, _ in world.variants("orphans")
    }
    texts = {question["text"] for question, *_ in world.variants("formula")}
    dealt = lesson(CLASS, str(world.rule), world.edges, exercises=[]).one_of_each_variant
    starts = {world.shape(each.assignment.start.board) for each in dealt}
    assert len(pairs) == len(texts) == len(starts) == CLASS


def test_the_key_counts_the_cells_of_the_workbook(world):
    assignment = (
        lesson(1, str(world.rule), world.edges, exercises=[]).one_of_each_variant[0].assignment
    )
    last = world.step(assignment.start.board, assignment.generations)
    assert bold_numbers(world.keys[0]["workbook"]) == [last.sum()]


def test_a_worksheet_s_data_holds_no_answer(world):
    for exercise in (each for sheet in world.sheets for each in sheet["exercises"]):
        assert not bold_numbers(exercise)
        for board in exercise["boards"]:
            assert not (board["ringed"] or board["born"] or board["dying"])


def test_a_variant_depends_on_its_seed_and_number_alone():
    everything = printed("Life", "torus")[0][2]["exercises"]

    def third(seed):
        pages = Pages(lesson(3, seed=seed, exercises=["fate"]))
        return pages.worksheets()["pupils"][2]["exercises"][0]

    assert third(seed=1) in everything
    assert third(seed=2) not in everything


def test_exercises_are_chosen_by_level_or_name():
    assert choose(["Orphans", 1]) == ["neighbours", "changes", "step", "orphans"]
    with pytest.raises(InputError, match=r"'neighbors' \(did you mean neighbours"):
        choose(["neighbors"])


def test_the_seam_is_left_out_with_dead_edges():
    assert list(lesson(edges="dead", exercises=[2]).one_of_each_variant[0].puzzles) == [
        "fate",
        "mistake",
    ]


def test_an_exercise_that_the_rule_does_not_allow_is_left_out_or_refused(caplog):
    assert "predecessor" not in lesson(rule="B/S").one_of_each_variant[0].puzzles
    assert "the exercise “One step back” has no different variants" in caplog.text
    with pytest.raises(InputError, match="under B/S the exercise “One step back”"):
        _ = lesson(rule="B/S", exercises=["predecessor"]).one_of_each_variant
