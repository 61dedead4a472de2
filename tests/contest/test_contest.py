"""A package tells good programs from bad, and the judge leaves nothing behind."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from sheetlife import judge_contest, judge_olympiad, write_contest, write_standings
from sheetlife.contest.tasks import secret_tasks
from sheetlife.errors import InputError
from tests.support.office import stored_values

SEED = 73_915_402_881
BLOCK = "**\n**\n"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    write_contest(folder := tmp_path_factory.mktemp("life"), seed=SEED, lang="ru")
    return folder


@pytest.fixture
def judge(tmp_path):
    """Gives a program's attempt at one task, whose answer may be the task itself."""
    (secret := tmp_path / "life/data/secret").mkdir(parents=True)
    (secret / "1.in").write_text(BLOCK)

    def attempt(source, time_limit=30):
        (tmp_path / "program.py").write_text(source)
        [standing] = judge_contest(
            tmp_path / "life", tmp_path / "program.py", time_limit=time_limit
        )
        return standing.tests[0]

    return attempt


def test_the_tests_are_of_every_kind_and_the_jury_is_right(package):
    tasks = {path: path.read_text() for path in package.glob("data/secret/*/*.in")}
    answers = {path: path.with_suffix(".ans").read_text() for path in tasks}
    assert len(tasks) >= 30
    assert all(judge_olympiad(tasks[path], answers[path]).accepted for path in tasks)
    kinds = {(tasks[path][0].isdigit(), "NOT" in answers[path]) for path in tasks}
    assert kinds == {(True, False), (False, False), (False, True)}


def test_the_seed_is_written_nowhere(package):
    files = [path for path in package.rglob("*") if path.is_file()]
    assert not any(str(SEED).encode() in path.read_bytes() for path in files)


def test_the_seed_varies_the_tests(package):
    tasks = secret_tasks(1)
    ours = {name: (package / f"data/secret/{name}.in").read_text() for name in tasks}
    assert len(tasks.items() & ours.items()) < len(tasks) / 2


def test_making_it_again_with_no_seed_keeps_its_tests(package):
    before = {path: path.read_bytes() for path in package.glob("data/secret/*/*")}
    write_contest(package, seed=None, lang="ru")
    assert {path: path.read_bytes() for path in package.glob("data/secret/*/*")} == before
    assert not list(package.rglob("*.kept.*"))


def test_the_right_solution_gets_every_point_and_a_wrong_one_does_not(package):
    programs = ["accepted/windows.py", "wrong_answer/ignores_steps.py"]
    paths = [package / "submissions" / name for name in programs]
    right, wrong = judge_contest(package, paths, time_limit=60)
    assert right.points == right.out_of > wrong.points
    assert wrong.first_failure.verdict == "wrong"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("import sys; print(sys.stdin.read())", "accepted"),
        ("open('LIFE.OUT', 'w').write(open('LIFE.IN').read())", "accepted"),
        ("open('life.out', 'w').write(open('life.in').read()); print('Done')", "accepted"),
        ("print('NOT POSSIBLE')", "wrong"),
        ("", "wrong"),
        ("while True: print('*' * 999)", "wrong"),
        ("print('**\\n**'); 1 / 0", "crashed"),
    ],
)
def test_verdicts(judge, source, verdict):
    assert judge(source).verdict == verdict


def test_a_program_starts_with_nothing_but_its_task(judge):
    assert set(judge("import os; print(*os.listdir())").answer.upper().split()) == {"LIFE.IN"}


def test_a_program_that_never_ends_is_stopped(judge):
    assert judge("import time; time.sleep(600)", time_limit=0.2).verdict == "timeout"


def test_no_process_is_left_behind_even_in_a_session_of_its_own(judge):
    attempt = judge(
        "import subprocess, sys\n"
        "sleeping = [sys.executable, '-c', 'import time; time.sleep(600)']\n"
        "print(subprocess.Popen(sleeping, start_new_session=True).pid)"
    )
    with suppress(psutil.NoSuchProcess):
        child = psutil.Process(int(attempt.answer))
        with suppress(psutil.TimeoutExpired):
            child.wait(1)
        assert not child.is_running() or child.status() == psutil.STATUS_ZOMBIE


def test_what_is_no_program_or_no_package_is_refused_by_name(judge, tmp_path):
    with pytest.raises(InputError, match="nobody"):
        judge_contest(tmp_path / "life", ["nobody.py"])
    with pytest.raises(InputError, match="data/secret"):
        judge_contest(tmp_path, [sys.executable])


def test_a_program_s_words_stay_text_in_the_workbook(judge, tmp_path):
    judge("print('=1+1\\x07')")
    standings = judge_contest(tmp_path / "life", tmp_path / "program.py")
    write_standings(tmp_path / "results.xlsx", standings)
    assert list(stored_values(tmp_path / "results.xlsx").values())[1][2, 6].startswith("=1+1")


def test_the_command_says_that_it_is_no_sandbox(cli, judge):
    judge("import sys; print(sys.stdin.read())")
    result = cli("contest", "judge", "life", "program.py", "--json", "--time-limit", 30)
    [standing] = json.loads(result.stdout)
    assert (standing["program"], standing["points"], standing["out_of"]) == ("program.py", 1, 1)
    assert standing["tests"][0]["verdict"] == "accepted" and "sandbox" in result.stderr


@pytest.mark.parametrize(
    ("answer", "jury", "verdict", "code"),
    [
        (BLOCK, "**\n*.", "accepted", 0),
        ("..\n..", BLOCK, "wrong", 1),
        (BLOCK, "..\n..", "jury-wrong", 3),
    ],
)
def test_verify_judges_the_jury_too_in_either_case_of_letters(cli, answer, jury, verdict, code):
    for name, text in {"life.in": BLOCK, "life.out": answer, "jury.out": jury}.items():
        Path(name).write_text(text)
    result = cli("olympiad", "--verify", "LIFE.IN", "LIFE.OUT", "JURY.OUT", "--json")
    assert (result.exit_code, json.loads(result.stdout)["verdict"]) == (code, verdict)
