"""Writes the olympiad task as a problem package, in the legacy format of Kattis and the ICPC."""

import json
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path
from uuid import NAMESPACE_OID, uuid5

from sheetlife.contest import statement
from sheetlife.contest.programs import program
from sheetlife.contest.tasks import SAMPLES, secret_tasks
from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike, guard
from sheetlife.files.decoding import read_text
from sheetlife.life.arguments import whole_number
from sheetlife.messages import message
from sheetlife.search.olympiad import read_task_file, solve_olympiad
from sheetlife.templates import ENGLISH, wording

SECONDS = 2
"""The time limit for one test."""

_TIME_LIMIT = ".timelimit"  # where DOMjudge looks for it
_SAMPLE, _SECRET = "data/sample", "data/secret"
_PROGRAMS = {
    "input_validators/validate.py": "input_validator",
    "output_validators/life/validate.py": "output_validator",
    "submissions/accepted/windows.py": "windows",
    "submissions/time_limit_exceeded/backtracking.py": "backtracking",
    "submissions/wrong_answer/gives_up.py": "gives_up",
    "submissions/wrong_answer/ignores_steps.py": "ignores_steps",
    "submissions/wrong_answer/open_edges.py": "open_edges",
}


def write_contest(
    folder: PathLike,
    *,
    seed: int | None,
    lang: str = ENGLISH,
    force: bool = False,
    progress: Progress = no_progress,
) -> list[str]:
    """Write a problem package, and give the names of its secret tests.

    The seed makes those tests, and is written nowhere. With None, the folder's tests stay.
    """
    title = wording(lang, "contest")["statement"]["title"]
    samples = _answered(_SAMPLE, SAMPLES)
    if seed is None:
        tasks, secrets = read_tests(folder), {}
    else:
        tasks = secret_tasks(whole_number(seed, "seed"))
        secrets = _answered(_SECRET, tasks, progress)
    shown = [(task, samples[f"{_SAMPLE}/{name}.ans"]) for name, task in SAMPLES.items()]
    texts = {
        "problem.yaml": _settings(title, tasks),
        _TIME_LIMIT: f"{SECONDS}\n",
        f"problem_statement/problem.{lang}.tex": statement.as_latex(lang),
        **{path: program(name) for path, name in _PROGRAMS.items()},
        **samples,
        **secrets,
    }
    files = {path: text.encode() for path, text in texts.items()}
    files["problem.pdf"] = statement.as_pdf(lang, shown, SECONDS)
    with ExitStack() as drafts:  # no file takes its place until all are written
        for path, content in files.items():
            guard.make_folder(Path(folder, path).parent)
            file = drafts.enter_context(guard.writing(Path(folder, path), force))
            file.write(content)
            file.flush()
    return list(tasks)


def has_tests(folder: PathLike) -> bool:
    return any(Path(folder, _SECRET).rglob("*.in"))


def read_tests(folder: PathLike) -> dict[str, str]:
    """The secret tasks by their names, with any that the coach has added."""
    if not has_tests(folder):
        raise InputError(message("contest.no_tests", folder=folder, tests=_SECRET))
    root = Path(folder, _SECRET)
    return {
        path.relative_to(root).with_suffix("").as_posix(): read_task_file(path)
        for path in sorted(root.rglob("*.in"))
    }


def read_time_limit(folder: PathLike) -> float:
    """In seconds, as the coach may have changed it."""
    path = Path(folder, _TIME_LIMIT)
    return as_seconds(read_text(path, limit=100).strip(), path) if path.exists() else SECONDS


def as_seconds(limit: str | float, source: object) -> float:
    with suppress(ValueError, TypeError):
        if 0 < float(limit) < inf:
            return float(limit)
    raise InputError(message("contest.bad_time_limit", source=source, limit=repr(limit)))


def _answered(
    folder: str, tasks: dict[str, str], progress: Progress = no_progress
) -> dict[str, str]:
    files = {}
    for done, (name, task) in enumerate(tasks.items(), 1):
        files[f"{folder}/{name}.in"], files[f"{folder}/{name}.ans"] = task, solve_olympiad(task)
        progress(done, len(tasks))
    return files


def _settings(title: str, tasks: dict[str, str]) -> str:
    """Other tests make another problem, so they decide its uuid."""
    settings = {
        "name": title,
        "uuid": str(uuid5(NAMESPACE_OID, "".join(tasks.values()))),
        "license": "permission",  # the format has no word for MIT
        "rights_owner": "sheetlife",
        "validation": "custom",
    }
    return "".join(f"{key}: {json.dumps(it, ensure_ascii=False)}\n" for key, it in settings.items())
