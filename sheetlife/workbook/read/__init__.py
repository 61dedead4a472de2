"""Reads .xlsx, .xlsm and .ods files, each sheet's XML in one pass, into a `formula.book.Book`."""

from typing import BinaryIO

from sheetlife.files import PathLike
from sheetlife.formula.book import Book
from sheetlife.workbook.read.package import Package

__all__ = ["SUFFIXES", "read_workbook"]

SUFFIXES = (".xlsx", ".xlsm", ".ods")


def read_workbook(file: PathLike | BinaryIO, name: str | None = None) -> Book:
    """The workbook at a path or in a binary stream. `name` is what messages call it."""
    package = Package.open(file, name)
    if package.format == "ods":
        from sheetlife.workbook.read.ods import read_ods

        return read_ods(package)
    from sheetlife.workbook.read.xlsx import read_xlsx

    return read_xlsx(package)
