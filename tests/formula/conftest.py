"""The books that LibreOffice recomputes for these tests. It is slow to start, so it runs twice."""

from types import SimpleNamespace

import pytest
from openpyxl import Workbook

from sheetlife import libreoffice
from tests.support.calls import calls_for_libreoffice, write_calls
from tests.support.formulas import write_random_book


@pytest.fixture(scope="session")
def recomputed(soffice, tmp_path_factory):
    """Books by name: the `formulas` in them, as `written`, and as it saved them: `ods`, `xlsx`."""
    folder, saved = tmp_path_factory.mktemp("written"), tmp_path_factory.mktemp("saved")
    seeds = [f"seed{seed}" for seed in range(5)]
    written = {name: folder / f"{name}.xlsx" for name in (*seeds, "calls", "texts")}
    formulas = {name: write_random_book(written[name], nth, 400) for nth, name in enumerate(seeds)}
    formulas["calls"] = calls_for_libreoffice()
    write_calls(written["calls"], formulas["calls"])
    texts = Workbook()
    texts.active.append([True, 7, '=A1&""', '=COUNTIF(B1,"?")', "=SUM(A1)"])
    texts.save(written["texts"])

    def converted(suffix, *names):
        copies = libreoffice.recompute([written[name] for name in names], suffix, saved)
        return dict(zip(names, copies, strict=True))

    ods, xlsx = converted("ods", *seeds, "texts"), converted("xlsx", "calls")
    return SimpleNamespace(formulas=formulas, written=written, ods=ods, xlsx=xlsx)
