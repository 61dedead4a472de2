"""The books that LibreOffice recomputes for these tests. It is slow to start, so it runs once."""

from types import SimpleNamespace

import pytest
from openpyxl import Workbook

from sheetlife import libreoffice
from tests.support.calls import calls_for_libreoffice, write_calls
from tests.support.everyday import OPTIONS, write_book_with_options, write_everyday_book
from tests.support.formulas import write_random_book


@pytest.fixture(scope="session")
def recomputed(soffice, tmp_path_factory):
    """Books by name: the `formulas` in them, as `written`, and as it saved them: `ods`."""
    folder, saved = tmp_path_factory.mktemp("written"), tmp_path_factory.mktemp("saved")
    seeds = [f"seed{seed}" for seed in range(5)]
    written = {name: folder / f"{name}.xlsx" for name in (*seeds, "calls", "texts", "everyday")}
    formulas = {name: write_random_book(written[name], nth, 400) for nth, name in enumerate(seeds)}
    formulas["calls"] = calls_for_libreoffice()
    write_calls(written["calls"], formulas["calls"])
    texts = Workbook()
    texts.active.append([True, 7, '=A1&""', '=COUNTIF(B1,"?")', "=SUM(A1)"])
    texts.save(written["texts"])
    write_everyday_book(written["everyday"])
    for name, options in OPTIONS.items():
        written[name] = folder / f"{name}.ods"
        write_book_with_options(written[name], options)
    ods = dict(zip(written, libreoffice.recompute([*written.values()], "ods", saved), strict=True))
    return SimpleNamespace(formulas=formulas, written=written, ods=ods)
