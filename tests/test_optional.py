"""On a machine with no wheel of python-sat or typst, all else works."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("machine", "has_wheels"),
    [("AMD64", True), ("x86_64", True), ("arm64", True), ("ARM64", False), ("x86", False)],
)
def test_they_are_required_only_where_they_have_wheels(machine, has_wheels):
    required = {
        wanted.name
        for wanted in map(Requirement, PROJECT["project"]["dependencies"])
        if not wanted.marker or wanted.marker.evaluate({"platform_machine": machine})
    }
    assert ("python-sat" in required, "typst" in required) == (has_wheels, has_wheels)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("build --rows 5 --cols 5 out.xlsx", None),
        ("run glider", None),
        ("predecessor glider", "python-sat"),
        ("orphan --rows 20 --cols 20", "python-sat"),
        ("handout lesson --seed 1", "typst"),
    ],
)
def test_a_command_that_needs_one_says_so_in_one_line(tmp_path, monkeypatch, arguments, complaint):
    for library in "pysat", "typst":
        (tmp_path / f"{library}.py").write_text("raise ModuleNotFoundError")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    command = [sys.executable, "-m", "sheetlife", *arguments.split()]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert result.returncode == (2 if complaint else 0), result.stderr
    if complaint:
        [line] = result.stderr.splitlines()
        assert complaint in line
