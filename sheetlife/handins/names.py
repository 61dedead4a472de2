"""File names: how old archivers encode them, which ones matter, and their order."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from sheetlife.files.decoding import encoding_of
from sheetlife.workbook.read import SUFFIXES

_WORKBOOKS = (*SUFFIXES, ".xls", ".xlsb", ".fods", ".numbers")
"""The last cannot be read, but a teacher must hear that it was handed in."""

_HIDDEN = ("~$", ".", "__macosx")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")

_ENCODINGS = ("utf-8", "cp866", "cp850", "cp1251")
"""Windows zips names in its DOS code page, Russian or Western, and does not say which."""


def is_wanted(name: str, also: Collection[str] = ()) -> bool:
    """Whether it is named as a workbook, as a zip, or with one of the suffixes in `also`."""
    return name.lower().endswith((*_WORKBOOKS, *also)) or is_zip(name)


def is_workbook(name: str) -> bool:
    """By its suffix."""
    return name.lower().endswith(_WORKBOOKS)


def is_zip(name: str) -> bool:
    """By its suffix."""
    return name.lower().endswith(".zip")


def is_hidden(name: str) -> bool:
    """Whether a program made it for itself, as with lock files and macOS's resource forks."""
    parts = name.lower().split("/")
    return parts[-1] in _SYSTEM_FILES or any(part.startswith(_HIDDEN) for part in parts)


def alphabetical(name: str) -> list[str]:
    """A key for sorting."""
    return name.casefold().replace("ё", "е").split("/")


def printable(name: str) -> str:
    """With forward slashes, no steps upward, letters composed, and no control characters."""
    name = re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff]", "\ufffd", unicodedata.normalize("NFC", name))
    return "/".join(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))


def decoded(names: Sequence[bytes]) -> list[str]:
    """Names that one program wrote, in the encoding that makes the most sense of them all."""
    telling = b"\n".join(name for name in names if not name.isascii())
    encoding = encoding_of(telling, _ENCODINGS) if telling else None
    return [name.decode(encoding or "utf-8", "replace") for name in names]
