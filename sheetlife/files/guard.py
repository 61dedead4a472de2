"""The one way to write a file: whole or not at all, and never at the cost of someone's work.

Without `force`, what sheetlife cannot tell that it wrote itself is never lost. A workbook is
refused, and any other file is kept beside the new one. It knows its own workbooks by their `seal`,
which travels with them, and its other files by the `ledger`.
"""

import errno
import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from sheetlife.errors import OutputError
from sheetlife.feedback import notices
from sheetlife.files import PathLike, cause_of, is_input, ledger
from sheetlife.files.seal import is_sealed
from sheetlife.messages import message

_WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xltx", ".xltm", ".xls", ".ods", ".ots", ".fods"}
_WORKBOOK_SIGNS = (
    b"opendocument.spreadsheet",  # .ods and .fods
    b"urn:schemas-microsoft-com:office:spreadsheet",  # Excel 2003's XML
)
_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")  # .xls, and any workbook with a password


def require_writable(path: PathLike, force: bool = False, *, keep: bool = False) -> None:
    """Refuse now what `writing` would refuse, before time is spent on the content."""
    target = Path(path)
    try:
        _require_ordinary(path)
        if not force and target.exists() and _is_workbook(target):
            _require_closed(path)
            if not keep and not _is_ours(target):
                raise OutputError(message("files.may_hold_work", path=path))
    except OSError as error:
        raise OutputError(message("files.failed", path=path, cause=cause_of(error))) from error


@contextmanager
def writing(path: PathLike, force: bool = False, *, keep: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is complete.

    The old file is kept if it is not ours, or if the command has read it. `keep` is for bringing
    a workbook up to date: the old one is then kept, and not refused, if someone has edited it.
    """
    require_writable(path, force, keep=keep)
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.with_name(f".sheetlife-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        require_writable(path, force, keep=keep)  # it may have been opened or saved meanwhile
        if not _is_workbook(draft):  # one that we brought up to date may still hold a user's work
            ledger.remember(draft)
        if target.exists():
            shutil.copymode(target, draft)
            is_needed = not _is_ours(target) or (is_input(target) and not keep)
            if not force and is_needed and target.stat().st_size and not _are_same(target, draft):
                keep_beside(path)
        draft.replace(target)
    except OSError as error:
        cause = message("files.in_use") if error.errno == errno.EACCES else cause_of(error)
        raise OutputError(message("files.not_written", path=path, cause=cause)) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def keep_beside(path: PathLike) -> None:
    """Copy a file that is about to be replaced, and say so."""
    kept = _kept_copy(Path(os.path.realpath(path)))
    notices.warning(message("files.kept", path=path, kept=kept.name))


def make_folder(folder: Path) -> None:
    """With its parents, if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise OutputError(message("files.is_file", path=folder)) from None
    except OSError as error:
        raise OutputError(message("files.failed", path=folder, cause=cause_of(error))) from None


def _require_ordinary(path: PathLike) -> None:
    target = Path(path)
    if not os.fspath(path):
        raise OutputError(message("files.no_name"))
    if not target.parent.is_dir():
        raise OutputError(message("files.no_folder", path=path, folder=target.parent))
    if target.is_dir():
        raise OutputError(message("files.is_folder", path=path))
    if target.exists() and not target.is_file():
        raise OutputError(message("files.not_ordinary", path=path))
    if target.exists() and not os.access(target, os.W_OK):
        raise OutputError(message("files.read_only", path=path))


def _require_closed(path: PathLike) -> None:
    target = Path(path)
    locks = {f"~${target.name}": "Excel", f".~lock.{target.name}#": "LibreOffice"}
    for lock, program in locks.items():
        if os.path.lexists(target.with_name(lock)):
            raise OutputError(message("files.open_in", path=path, program=program, lock=lock))


def _is_workbook(target: Path) -> bool:
    """By its name or by its content, since people rename files."""
    if target.suffix.lower() in _WORKBOOK_SUFFIXES:
        return True
    with target.open("rb") as file:
        start = file.read(4096)
    if start.startswith(b"PK"):
        try:
            with ZipFile(target) as archive:
                return any(name.startswith(("xl/", "content.xml")) for name in archive.namelist())
        except (BadZipFile, ValueError, NotImplementedError):
            return True  # a damaged book may yet be repaired
    is_xml = start.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"<")
    return start.startswith(_COMPOUND_FILE) or (is_xml and any(map(start.count, _WORKBOOK_SIGNS)))


def _is_ours(target: Path) -> bool:
    return is_sealed(target) or ledger.is_remembered(target)


def _are_same(one: Path, other: Path) -> bool:
    filecmp.clear_cache()  # it trusts sizes and times, which are coarse on some disks
    return filecmp.cmp(one, other, shallow=False)


def _kept_copy(target: Path) -> Path:
    """A copy called `marks.kept.csv`, or `marks.kept-2.csv` if another file has that name."""
    for number in count(1):
        tag = "kept" if number == 1 else f"kept-{number}"
        kept = target.with_name(f"{target.stem}.{tag}{target.suffix}")
        if kept.is_file() and not kept.samefile(target) and _are_same(kept, target):
            return kept
        with suppress(FileExistsError):
            kept.touch(0o600, exist_ok=False)  # so that no other run takes the name
            break
    try:
        shutil.copy2(target, kept)
    except BaseException:
        kept.unlink()
        raise
    return kept
