"""Imports point one way, only the command line prints, and the public API is as promised."""

import ast
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import sheetlife

PACKAGE = Path(sheetlife.__file__).parent
MODULES = {path.relative_to(PACKAGE).as_posix(): path for path in sorted(PACKAGE.rglob("*.py"))}

LAYERS = [
    {"errors", "feedback"},
    {"templates"},
    {"messages"},
    {"files", "libreoffice", "optional", "workers"},
    {"life", "formula"},
    {"library", "workbook"},
    {"fates"},
    {"layout"},
    {"build", "lifebook"},
    {"recomputation", "advance"},
    {"handins"},
    {"check", "search"},
    {"patterns"},
    {"census", "classroom"},
    {"app", "contest"},
    {"cli"},
    {"__init__", "__main__"},
]
HEIGHT = {part: height for height, layer in enumerate(LAYERS) for part in layer}
HEAVY = {"numpy", "odf", "openpyxl", "PIL", "pysat", "rich", "starlette", "typst", "uvicorn"}


@cache
def imports(path):
    return list(find_imports(path))


def find_imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "require":
            yield from (name.value for name in node.args if isinstance(name, ast.Constant))


def part_of(module):
    return module.split("/")[0].removesuffix(".py")


def test_imports_point_down():
    for module, path in MODULES.items():
        own = part_of(module)
        used = {name.split(".")[1] for name in imports(path) if name.startswith("sheetlife.")}
        if own in ("cli", "app"):
            used -= {"__version__", *sheetlife.__all__}
        assert all(HEIGHT[part] < HEIGHT[own] for part in used - {own}), module
        assert own != "workbook" or "life" not in used, module


@pytest.mark.parametrize(
    ("library", "home"),
    [
        ("click", "cli/"),
        ("rich", "cli/"),
        ("openpyxl", "workbook/"),
        ("odf", "workbook/"),
        ("xml", "workbook/"),
        ("pysat", "search/"),
        ("typst", "classroom/"),
        ("starlette", "app/"),
        ("uvicorn", "app/"),
    ],
)
def test_each_library_has_one_home(library, home):
    users = [
        module
        for module, path in MODULES.items()
        if any(name.split(".")[0] == library for name in imports(path))
    ]
    assert users
    assert all(module.startswith(home) for module in users), users


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "sheetlife", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded & HEAVY


def test_the_public_api_is_there_and_documented():
    manual = (Path(__file__).parents[1] / "docs" / "api.md").read_text("utf-8")
    for name in sheetlife.__all__:
        assert getattr(sheetlife, name).__name__ == name
        assert f"`{name}" in manual
        explanation = getattr(sheetlife, name).__doc__
        assert explanation and not explanation.startswith(f"{name}("), name


def test_the_referee_knows_nothing_of_how_formulas_are_proved():
    used = {name for it, path in MODULES.items() if "/referee/" in it for name in imports(path)}
    assert used
    assert not [it for it in used if {"unfolding", "discovery", "proof"} & set(it.split("."))]
