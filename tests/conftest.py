"""Fixtures for the whole suite."""

import gc
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from sheetlife import libreoffice
from sheetlife.cli.main import program, tune_process

tune_process()
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


OUTSIDE_DATA = ["eden", "excel", "excel-more", "patterns", "schemas/odf", "schemas/ooxml"]


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks through all the tests and what they import


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """No test, and no program that one starts, touches the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHEETLIFE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def missing(reason):
    """Without a witness its tests skip, but never in CI, where that would hide a failure."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def installed(name, path):
    if path is None:
        missing(f"{name} is not installed")
    return path


@pytest.fixture(scope="session")
def soffice():
    return installed("LibreOffice", libreoffice.find_program())


@pytest.fixture(scope="session")
def ssconvert():
    return installed("Gnumeric", shutil.which("ssconvert"))


@pytest.fixture(scope="session")
def bgolly():
    return installed("Golly", shutil.which("bgolly"))


@pytest.fixture(scope="session")
def outside_data():
    """Other people's schemas and patterns, which are not ours to ship."""
    folder = os.environ.get("SHEETLIFE_TEST_DATA")
    if not folder:
        pytest.skip("SHEETLIFE_TEST_DATA does not name a folder of outside test data")
    for part in OUTSIDE_DATA:
        if not Path(folder, part).is_dir():
            missing(f"SHEETLIFE_TEST_DATA has no folder {part}")
    return Path(folder).resolve()


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs `sheetlife` in an empty folder: `cli("build", "out.xlsx").exit_code`."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, stdin=None):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(program, words, stdin, catch_exceptions=False)

    return invoke
