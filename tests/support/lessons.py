"""Lessons for tests, what is printed in them, and answers typed into their books."""

from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np
import openpyxl
from pypdf import PdfReader

from sheetlife import write_handout
from sheetlife.classroom.making.dealing import dealt


def lesson(pupils=1, rule="Life", edges="torus", seed=1, **wishes):
    return dealt({"seed": seed, "pupils": pupils, "rule": rule, "edges": edges} | wishes)


def write_books(folder, **options):
    """A handout whose pages are blank, which spares their typesetting."""
    return write_handout(folder, template=Path(__file__).with_name("blank-pages"), **options)


def page_texts(pdf):
    """The text of each page, with all white space as single spaces."""
    return list(_page_texts(Path(pdf).read_bytes()))


@cache  # many lessons have the same guide
def _page_texts(content):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(content)).pages]


def type_answers(path, replies, mark=1):
    """Type `{exercise: Reply}` into an .xlsx as a pupil does: in the yellow cells, in order."""
    book = openpyxl.load_workbook(path)
    sheet = next(book[name] for name in ("answers", "ответы") if name in book)
    labelled = {cell.value: cell.row for cell in sheet["A"] if cell.value}

    def yellow(row):
        cells = (cell for cell in sheet[row] if isinstance(cell, openpyxl.cell.Cell))
        return [cell for cell in cells if cell.fill.fgColor.rgb == "FFFFF4C2"]

    for name, reply in replies.items():
        for down, row in enumerate(np.hstack(reply.boards) if reply.boards else ()):
            for cell, is_alive in zip(yellow(labelled[f"{name}:boards"] + down), row, strict=True):
                cell.value = mark if is_alive else None
        for number, entry in enumerate(reply.entries, start=1):
            [cell] = yellow(labelled[f"{name}:entry-{number}"])
            cell.value = entry
    book.save(path)
