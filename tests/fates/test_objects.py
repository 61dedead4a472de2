"""Objects are counted and coded as Catagolue does it."""

import pytest

from sheetlife import PlaneColony, figures, place, place_to_run, run
from sheetlife.errors import InputError
from tests.support import plane

CODED = [figure for figure in figures() if figure.code]


def codes(*patterns, **options):
    return {tally.code: tally.count for tally in run(place_to_run(*patterns, **options)).objects}


@pytest.mark.parametrize(
    ("pattern", "objects"),
    [
        ("3o$bo!", {"xp2_7": 4}),  # a traffic light
        ("2ob2o$2ob2o!", {"xs4_33": 2}),  # a bi-block
        ("2o$obo$b2o$3b2o$3bobo$4b2o!", {"xs12_g8o653z11": 1}),  # two ships that touch
        ("2o$o2bo$2b2o!", {"xs6_39c": 1}),  # the halves of a carrier need each other
        ("beacon", {"xp2_318c": 1}),
        ("pulsar", {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": 1}),
        ("pentadecathlon", {"xp15_4r4z4r4": 1}),
        ("mwss", {"xq4_27dee6": 1}),
        ("rocket", {"xq3_30ba": 1}),
        ("sparse-triangle", {"xp5_1309r": 1}),
    ],
)
def test_known_codes(pattern, objects):
    assert codes(pattern) == objects


@pytest.mark.parametrize("figure", CODED, ids=lambda figure: figure.name)
def test_a_figure_has_its_code_in_any_turn_and_the_code_draws_it(figure):
    turn = 90 if plane.ways(figure.rule) is plane.SQUARE else 60
    assert codes(f"{figure.name}@turn{turn},mirror") == {figure.code: 1}
    [tally] = run(place_to_run(figure.code, rule=figure.rule)).objects
    phases = plane.history(plane.cells_of(place_to_run(figure.name)), figure.rule, tally.period)
    drawn = plane.cells_of(PlaneColony.of(tally.colony()))
    assert tally.name == figure.title("en")
    assert any(plane.shape(drawn) in plane.images(phase, figure.rule) for phase in phases)


def test_an_object_that_the_library_lacks_has_a_code_and_no_name():
    [tally] = run(place_to_run("xp4_hv4a4vh")).objects
    assert (tally.name, tally.kind, tally.period) == (None, "oscillator", 4)


def test_cells_that_repeat_only_thanks_to_the_torus_are_no_object():
    game = run(place("4o!", rows=2, cols=4))
    assert game.objects == () and game.other_cells == game.population == 4


@pytest.mark.parametrize("typed", ["xs4_3!", "xs4_", "xs4_zz", "xs6_69", "2o$2q!"])
def test_a_mistyped_code_or_rle_is_refused(typed):
    with pytest.raises(InputError):
        place(typed)
