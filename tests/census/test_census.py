"""A census is the sum of its soups' games, whatever plays them."""

import json
from collections import Counter

import pytest

from sheetlife import CensusInterrupted, libreoffice, place_to_run, run, take_census, write_census
from sheetlife.errors import InputError
from tests.support import plane
from tests.support.office import stored_values, type_in


@pytest.fixture(scope="module")
def census():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHEETLIFE_CORES", "1")
        return take_census(40, seed=1, size=6)


def counts(census):
    return {tally.code: tally.count for tally in census.objects}


def test_it_counts_what_each_soup_leaves_alone(census):
    games = [run(census.recipe.soup(number)) for number in range(40)]
    assert counts(census) == sum((Counter(counts(game)) for game in games), Counter())
    assert (census.soups, census.unsettled, sum(census.lifespans.values())) == (40, 0, 40)
    assert list(counts(census).values()) == sorted(counts(census).values(), reverse=True)


def test_the_number_of_cores_changes_nothing(census, monkeypatch):
    monkeypatch.setenv("SHEETLIFE_CORES", "3")
    again = take_census(40, seed=1, size=6)
    assert (counts(again), again.lifespans) == (counts(census), census.lifespans)
    assert all(again.soup_of(code) == census.soup_of(code) for code in counts(census))
    assert counts(take_census(40, seed=2, size=6)) != counts(census)


@pytest.mark.parametrize(
    ("rule", "symmetry", "images"),
    [("Life", "mirror", 4), ("Life", "C4", 2), ("Life", "D8", 1), ("hex", "C6", 2)],
)
def test_a_soup_has_the_symmetry_asked_for(rule, symmetry, images):
    soup = take_census(1, seed=0, size=9, density=0.3, rule=rule, symmetry=symmetry).recipe.soup(0)
    assert len(plane.images(plane.cells_of(soup), soup.rule)) == images


def test_soups_that_explode_are_unsettled_and_leave_nothing():
    census = take_census(2, seed=0, rule="Seeds")
    assert (census.unsettled, census.objects) == (2, ())


def test_ctrl_c_gives_the_count_so_far(monkeypatch):
    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setenv("SHEETLIFE_CORES", "1")
    monkeypatch.setattr("sheetlife.census.counting._BATCH", 5)
    with pytest.raises(CensusInterrupted) as stop:
        take_census(40, seed=1, size=6, progress=interrupt)
    assert counts(stop.value.census) == counts(take_census(5, seed=1, size=6))


@pytest.mark.parametrize(
    "options", [{"rule": "B03/S2"}, {"density": 2}, {"symmetry": "C6"}, {"size": 10**6}]
)
def test_a_bad_recipe_is_refused(options):
    with pytest.raises(InputError):
        take_census(1, seed=0, **options)


def test_each_object_in_the_json_has_a_soup_that_leaves_it(cli):
    said = json.loads(cli("census", "--soups", 8, "--size", 6, "--seed", 1, "--json").stdout)
    assert (said["soups"], said["unsettled"]) == (8, 0) and said["objects"]
    for each in said["objects"]:
        game = json.loads(cli("run", "-", "--json", stdin=each["soup"]).stdout)
        assert each["code"] in [left["code"] for left in game["objects"]]


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_the_workbook_s_shares_follow_its_counts(census, soffice, tmp_path, suffix):
    book, edited = tmp_path / f"book.{suffix}", tmp_path / f"edited.{suffix}"
    for path in book, edited:
        write_census(path, census)
    name, cells = next(iter(stored_values(book).items()))
    rest = sum(counts(census).values()) - cells[2, 3]
    type_in(edited, {(name, 2, 3): rest})
    (tmp_path / "out").mkdir()
    same, halved = map(
        stored_values, libreoffice.recompute([book, edited], "xlsx", tmp_path / "out")
    )
    shares = [(row, 4) for row in range(2, len(census.objects) + 2)]
    assert [same[name][cell] for cell in shares] == [cells[cell] for cell in shares]
    assert halved[name][2, 4] == 50 != cells[2, 4]
    rarities = stored_values(book)["Rare objects"]
    assert rarities[2, 3] in counts(run(place_to_run(rarities[2, 4])))
