"""The files that were handed in, each under the name that its owner knows."""

import hashlib
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path

from sheetlife.errors import InputError
from sheetlife.files import read_bytes
from sheetlife.formula.book import Book
from sheetlife.workbook.read import read_workbook

MAX_BYTES = 1_000_000_000
"""Of a zip, and of all the workbooks in it once they are unpacked."""


@dataclass(frozen=True)
class HandIn:
    """One file. It is small, so that it can be sent to another process to be read."""

    file: str
    """What messages call it: its path, which may lead through a zip."""
    name: str
    """The part of that which its owner chose: the path within the folder that was given."""
    path: Path | None = None
    """Where its bytes are, if in an unpacked or uploaded copy."""
    refusal: InputError | None = None
    """Why there is nothing to read."""
    converted: Path | None = None
    """An .xlsx that LibreOffice has made of it."""

    @property
    def stored_at(self) -> Path:
        """Where its bytes are, as they were handed in."""
        return self.path or Path(self.file)

    def digest(self) -> str:
        """By which its content is known, under any name. Empty if it cannot be opened."""
        try:
            with self.stored_at.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:24]
        except OSError:
            return ""

    def read(self) -> Book:
        """Raises `InputError` if it is no workbook."""
        if self.refusal:
            raise self.refusal
        content = read_bytes(self.converted or self.path or self.file, limit=MAX_BYTES)
        return read_workbook(BytesIO(content), name=self.file)


@dataclass
class Pile:
    """All that some paths stand for, in the order of the paths and then of the names."""

    workbooks: list[HandIn] = field(default_factory=list)
    """Also what should be a workbook, or may hold some, but cannot be read."""
    passed_over: list[HandIn] = field(default_factory=list)
    """Files of other kinds. Lock files and hidden files are not even listed."""
    missing: list[InputError] = field(default_factory=list)
    """A complaint about each path that leads nowhere. It is among the workbooks as well."""
    empty: list[InputError] = field(default_factory=list)
    """A complaint about each folder or zip that was named, and holds no workbook."""
