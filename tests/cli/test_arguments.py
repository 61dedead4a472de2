"""Arguments reach a command as they were typed."""

import os
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from sheetlife.cli.main import program


@pytest.mark.parametrize("name", ["life[1].txt", "$PUPIL.txt"])
def test_windows_takes_a_files_name_literally(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path(name).write_text("**\n**\n")
    Path("life1.txt").write_text("***\n")
    monkeypatch.setenv("PUPIL", "life1")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["sheetlife", "run", name, "--json"])
    program.main(standalone_mode=False)
    assert '"stable"' in capsys.readouterr().out
