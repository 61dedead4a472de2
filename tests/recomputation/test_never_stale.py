"""The clock, chance, rounding noise and Calc's own ways: a value is right, or it is refused."""

import json
import random
import re
import zipfile
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from sheetlife import open_workbook, recompute
from sheetlife.errors import InputError, LimitError
from sheetlife.formula.effort import A_SECOND, limited_effort
from sheetlife.workbook.read import read_workbook


@pytest.fixture
def saved(tmp_path):
    """A book of one column. A formula may come in a pair with the value that it stores."""

    def write(*contents, steps=None):
        book, path = Workbook(), tmp_path / "book.xlsx"
        book.calculation.iterate, book.calculation.iterateCount = bool(steps), steps
        for content in contents:
            book.active.append([content[0] if isinstance(content, tuple) else content])
        book.save(path)
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        stored = (content[1] for content in contents if isinstance(content, tuple))
        with zipfile.ZipFile(path, "w") as archive:
            for name, xml in parts.items():
                archive.writestr(
                    name, re.sub("<v ?/>|<v></v>", lambda _: f"<v>{next(stored, '')}</v>", xml)
                )
        return path

    return write


def test_a_cell_that_reads_the_clock_follows_a_change(cli, saved):
    book = saved(40000, 100, ("=IF(TODAY()>A1,A2*1.1,A2)", 110))
    result = cli("recompute", book, "--range", "A3", "--set", "A2=5000")
    assert (result.exit_code, result.stdout) == (0, "5500\n")
    assert f"The clock was at {date.today().year}" in result.stderr
    assert cli("recompute", book, "--range", "A3", "--now", "2001-02-03 9:00").stdout == "100\n"


def test_the_seed_that_is_printed_repeats_a_run(cli, saved):
    command = "recompute", saved("=RAND()", "=RANDBETWEEN(1,10^9)"), "--sheet", "Sheet"
    first = cli(*command)
    assert cli(*command, "--seed", re.search(r"seed (\d+)", first.stderr)[1]).stdout == first.stdout
    assert cli(*command, "--seed", "1").stdout != cli(*command, "--seed", "2").stdout


def test_all_views_of_a_book_have_one_clock_and_one_draw(saved):
    book = open_workbook(saved("=RAND()+NOW()", 1))
    assert book.with_changes({"A2": 2}).value("A1") == book.value("A1")
    assert recompute(saved("=NOW()"), "Sheet", now=datetime(2026, 1, 31, 9)) == [[46053.375]]


def test_compare_cannot_tell_for_what_depends_on_the_clock_or_on_chance(cli, saved):
    book = saved(("=RANDBETWEEN(1,6)", 99), ("=A1+1", 100), ("=IF(1,2,NOW())", 2), ("=0*RAND()", 0))
    result = cli("recompute", book, "--compare", "--json", "--seed", "1")
    assert result.exit_code == 3
    assert [each["cell"] for each in json.loads(result.stdout)["unknown"]] == ["A1", "A2"]


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--now", "31.01.2026", "no date"),
        ("--now", "1800-01-01", "1905"),
        ("--region", "x", "ru-RU"),
    ],
)
def test_a_bad_clock_or_region_is_named(cli, saved, option, value, cause):
    result = cli("recompute", saved(1), "--range", "A1", option, value)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("options", "printed"),
    [
        (["--set", "A1=2020-01-02 9:30"], "43832.3958333333"),
        (["--set", "A1=2020-1-2T09:30", "--dates"], "2020-01-02 09:30:00"),
        (["--set", "A1=02.01.2020", "--region", "ru-RU", "--dates"], "2020-01-02"),
        (["--set", "A1=1,5", "--region", "de-DE", "--dates"], "1.5"),
    ],
)
def test_dates_are_typed_and_printed(cli, saved, options, printed):
    assert cli("recompute", saved(date.today()), "--range", "A1", *options).stdout == printed + "\n"


@pytest.mark.parametrize(
    ("cells", "different"),
    [
        ([("=10*SIN(PI())", 1.22514845490862e-15), ("=A1*3", 3.67544536472586e-15)], []),
        ([("=1/3", 0.333333333333333), ("=A1*3-1", -1e-15)], []),
        ([-100, 60, 60, ("=IRR(A1:A3)", 0.13066238), ("=A4*100", 13.066238)], []),
        ([-100, 60, 60, ("=IRR(A1:A3)", 0.130663)], ["A4"]),
        ([1e-20, ("=A1*2", 3e-20), ("=(1+2)*A1", 4e-20), ("=A1+A1", 0)], ["A2", "A3", "A4"]),
        ([("=1/3", 0.3333333), ("=A1*3", 0.9999999)], ["A1", "A2"]),
    ],
)
def test_compare_forgives_rounding_noise_and_nothing_else(saved, cells, different):
    comparison = open_workbook(saved(*cells)).compare()
    assert [str(each.cell) for each in comparison.differences] == different
    assert not comparison.unknown


def test_too_many_steps_of_iteration_are_refused_at_once_unless_the_book_comes_to_rest(saved):
    with limited_effort(A_SECOND // 10):
        with pytest.raises(LimitError, match="100,000 steps"):
            recompute(saved("=A1+1", steps=100), "Sheet", recalculate=2000)
        assert recompute(saved("=MIN(A1+1,7)", steps=100), "Sheet", recalculate=2000) == [[7]]


def test_what_calc_does_in_its_own_way_is_refused_if_calc_is_asked_for(saved):
    for content, steps, cause in (
        ("=A1+1", 3, "order of its own"),
        ("=LAMBDA(x,x)(3)", None, "no LAMBDA"),
    ):
        book = saved(content, steps=steps)
        assert recompute(book, "Sheet") == recompute(book, "Sheet", dialect="excel") == [[3]]
        with pytest.raises(InputError, match=cause):
            recompute(book, "Sheet", dialect="calc")
    assert recompute(saved(("=A1/2+1", 2), steps=3), "Sheet", dialect="calc") == [[2]]


def test_formulas_with_scattered_references_are_one_fill_with_their_own_values(tmp_path):
    rng, book, expected = random.Random(0), Workbook(), []
    for row in range(1, 601):
        one, first, last = (rng.randint(1, 600) for _ in range(3))
        book.active.append([row, f"=$A${one}*{row}+SUM(Sheet!A{first}:A{last})+ROW(A{last})"])
        expected.append([row, one * row + (first + last) * (abs(last - first) + 1) / 2 + last])
    book.save(tmp_path / "book.xlsx")
    assert len(read_workbook(tmp_path / "book.xlsx").sheet("Sheet").fills) == 1
    assert recompute(tmp_path / "book.xlsx", "Sheet") == expected
