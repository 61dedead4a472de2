"""Finds the workbooks among files, folders and zips."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from sheetlife.errors import InputError
from sheetlife.files import PathLike, cause_of, note_input
from sheetlife.formula.book import Book
from sheetlife.handins import names
from sheetlife.handins.converting import converted
from sheetlife.handins.pile import HandIn, Pile
from sheetlife.messages import message

Paths: TypeAlias = PathLike | Iterable[PathLike] | Mapping[str, PathLike]
"""One path or several. A mapping gives their own names to files that are stored under others."""


@contextmanager
def collect(paths: Paths, also: Collection[str] = ()) -> Iterator[Pile]:
    """Files as they are named, and the workbooks in folders, their subfolders, and zips.

    They can be read until the block ends, which removes the unpacked and converted copies.
    Files with the suffixes in `also` are gathered with the workbooks.
    """
    with _Scratch() as scratch:
        collector = _Collector(scratch, lambda name: names.is_wanted(name, also))
        if isinstance(paths, Mapping):
            collector.add_renamed(paths)
        else:
            collector.add_named(_listed(paths))
        pile = collector.pile
        workbooks = converted(_each_once(pile.workbooks), scratch.new_folder)
        yield replace(pile, workbooks=workbooks, passed_over=_each_once(pile.passed_over))


def read_handed_in(path: PathLike) -> Book:
    """One workbook, which may be an .xls."""
    with _Scratch() as scratch:
        [workbook] = converted([HandIn(str(path), Path(path).name)], scratch.new_folder)
        return workbook.read()


class _Scratch(ExitStack):
    """Folders for copies, which last until the block ends. Plain workbooks need none."""

    def new_folder(self) -> Path:
        from tempfile import TemporaryDirectory

        folder = TemporaryDirectory(prefix="sheetlife-", ignore_cleanup_errors=True)
        return Path(self.enter_context(folder))


def _listed(paths: PathLike | Iterable[PathLike]) -> list[Path]:
    given = [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))
    locks = ("~$", ".~lock.") if len(given) > 1 else ()  # `*.xlsx` takes them in
    return [path for path in given if not path.name.startswith(locks)]


class _Collector:
    def __init__(self, scratch: _Scratch, is_wanted: Callable[[str], bool]) -> None:
        self.pile = Pile()
        self._scratch, self._is_wanted = scratch, is_wanted

    def add_named(self, paths: list[Path]) -> None:
        for path in paths:
            known = len(self.pile.workbooks)
            if os.path.isdir(path):  # noqa: PTH112 (it never raises)
                self._add_folder(path)
                complaint = message("handins.empty_folder", path=path)
            else:
                self._add_file(HandIn(str(path), _readable(path.name)))
                complaint = message("handins.empty_zip", path=path)
            if not os.path.exists(path):  # noqa: PTH110 (as above)
                cause = message("files.failed", path=path, cause=message("files.missing"))
                self.pile.missing.append(InputError(cause))
            if len(self.pile.workbooks) == known:
                self.pile.empty.append(InputError(complaint))

    def add_renamed(self, paths: Mapping[str, PathLike]) -> None:
        """As if they were in one folder."""
        files = [HandIn(name, names.printable(name), Path(path)) for name, path in paths.items()]
        for file in sorted(files, key=lambda file: names.alphabetical(file.name)):
            if len(files) > 1 and names.is_hidden(file.name):
                continue
            if len(files) == 1 or self._is_wanted(file.name):
                self._add_file(file)
            else:
                self.pile.passed_over.append(file)
        if not self.pile.workbooks:
            self.pile.empty.append(InputError(message("handins.nothing")))

    def _add_folder(self, folder: Path) -> None:
        found = [
            (_readable(path.relative_to(folder).as_posix()), path, error)
            for path, error in _walk(folder, seen=set())
        ]
        for name, path, error in sorted(found, key=lambda each: names.alphabetical(each[0])):
            file = HandIn(str(path), name or path.name)
            if error:
                cause = message("handins.unreadable_folder", path=path, cause=cause_of(error))
                self.pile.workbooks.append(replace(file, refusal=InputError(cause)))
            elif self._is_wanted(name) and not _is_special(path):
                self._add_file(file)
            else:
                self.pile.passed_over.append(file)

    def _add_file(self, file: HandIn) -> None:
        note_input(file.path or file.file)  # here, as it may be read in another process
        if names.is_zip(file.file):
            from sheetlife.handins.zips import Unpacker

            inside = Unpacker(self._scratch.new_folder(), self._is_wanted).unpack(file)
            self.pile.workbooks += inside.workbooks
            self.pile.passed_over += inside.passed_over
        else:
            self.pile.workbooks.append(file)


def _readable(name: str) -> str:
    """A zip from Windows that was unpacked elsewhere may leave names in its old encoding."""
    if not name.isprintable():  # the system could not read it
        [name] = names.decoded([os.fsencode(name)])
    return names.printable(name)


def _walk(folder: Path, seen: set[str]) -> Iterator[tuple[Path, OSError | None]]:
    """The visible files, and each folder that cannot be listed with the reason."""
    seen.add(os.path.realpath(folder))
    try:
        with os.scandir(folder) as listing:
            entries = [(it.name, it.is_dir()) for it in listing if not names.is_hidden(it.name)]
    except OSError as error:
        yield folder, error
        return
    for name, is_folder in sorted(entries):
        if not is_folder:
            yield folder / name, None
        elif os.path.realpath(folder / name) not in seen:  # a link may lead in a circle
            yield from _walk(folder / name, seen)


def _is_special(path: Path) -> bool:
    """Reading a pipe or a device might never end."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113 (as above)


def _each_once(files: list[HandIn]) -> list[HandIn]:
    """A file may be named, and be in a folder that is named. Namesakes in one zip all stay."""
    first: dict[tuple[str, Path | None], HandIn] = {}
    for each in files:
        first.setdefault((each.file, each.path), each)
    return list(first.values())
