"""Seeded calls of every function that LibreOffice has give what it gives, or are refused."""

from collections import defaultdict

import pytest

from sheetlife.formula.functions import FUNCTIONS
from tests.support.calls import CHANGED_SINCE_7_4, FORMS, IN_LIBREOFFICE, SINCE_24_8
from tests.support.differences import REFUSED, outcomes


@pytest.fixture(scope="module")
def results(recomputed):
    """For each function that this LibreOffice has: its calls, with our result and its own."""
    books = recomputed.written["calls"], recomputed.ods["calls"]
    *found, probe = outcomes(recomputed.formulas["calls"], *books)
    results = defaultdict(list)
    for outcome in found:
        is_new = probe.theirs == 1
        if not (
            CHANGED_SINCE_7_4.match(outcome.call) if is_new else outcome.function in SINCE_24_8
        ):
            results[outcome.function].append(outcome)
    return results


@pytest.mark.parametrize("name", IN_LIBREOFFICE)
def test_a_function_gives_what_libreoffice_gives(name, results):
    if name not in results:
        pytest.skip(f"this LibreOffice is too old for {name}")
    assert any(outcome.ours is not REFUSED for outcome in results[name])
    assert [outcome for outcome in results[name] if outcome.differs] == []


def test_few_calls_are_refused_however_odd_their_arguments(results):
    refused = [outcome.ours is REFUSED for calls in results.values() for outcome in calls]
    assert sum(refused) < 0.1 * len(refused)


def test_every_function_has_random_calls_but_those_that_have_tests_of_their_own():
    lambdas = {"LAMBDA", "ISOMITTED", "MAKEARRAY", "MAP", "REDUCE", "SCAN", "BYROW", "BYCOL"}
    in_an_ods = {"CEILING.ODF", "FLOOR.ODF", "FORMULA", "SKEWP", "MULTIPLE.OPERATIONS"}
    in_an_ods |= {"LEGACY.NORMSDIST", "LEGACY.NORMSINV"}
    steady = {name for name, entry in FUNCTIONS.items() if not entry.volatile}
    assert steady - FORMS.keys() == lambdas | in_an_ods | {"ANCHORARRAY"}
