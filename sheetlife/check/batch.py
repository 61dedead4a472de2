"""Checks one file, or many."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypedDict, Unpack

from sheetlife.check.arrays import with_arrays_unrolled
from sheetlife.check.faults import UNREADABLE, Fault, Report, in_words
from sheetlife.check.whole import WholeCheck
from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike
from sheetlife.formula.addresses import parse_place
from sheetlife.formula.book import Book
from sheetlife.formula.calculation import Calculation
from sheetlife.layout import sheet_name
from sheetlife.life import CONWAY, Edges, Rule, Universe
from sheetlife.lifebook import LifeBook
from sheetlife.templates import wording
from sheetlife.workbook.read import SUFFIXES, read_workbook

_OTHER_WORKBOOKS = (".xls", ".xlsb", ".fods", ".numbers")
"""These cannot be read, but a teacher must hear that they were handed in."""

_NOT_WORKBOOKS = ("~$", ".")
"""Office's lock files; LibreOffice's, and the resource forks of macOS."""


class Options(TypedDict, total=False):
    before: str | None
    after: str | None
    rule: str | Rule | None
    edges: Edges | None
    libreoffice: bool
    lang: str | None


def check_workbook(
    path: PathLike,
    *,
    before: str | None = None,
    after: str | None = None,
    rule: str | Rule | None = None,
    edges: Edges | None = None,
    libreoffice: bool = False,
    lang: str | None = None,
    progress: Progress = no_progress,
) -> Report:
    """Check a book of the Life layout, or with `before` and `after` one step in any layout.

    The faults are in the book's own language unless `lang` says otherwise. A file that cannot
    be read raises `InputError`.
    """
    asked = _vetted(before=before, after=after, rule=rule, edges=edges, lang=lang)
    workbook = with_arrays_unrolled(read_workbook(path))
    if before and after:
        return _step_report(workbook, before, after, asked or CONWAY, edges, libreoffice, lang)
    book = LifeBook(Calculation(workbook), asked, edges)
    check, lang = WholeCheck(book), lang or book.lang
    check.run(libreoffice, progress)
    words = wording(lang, "check")
    checked = words["report"]["no_universe"]
    if universe := check.universe:
        sheets = words["report"]["sheets" if book.generations else "start_only"]
        checked = words["report"]["whole"].format(
            rows=universe.rows,
            cols=universe.cols,
            edges=words["terms"][universe.edges],
            rule=universe.rule,
            sheets=sheets.format(last=sheet_name(book.generations)),
        )
    return Report(str(path), in_words(check.findings, lang), lang, checked, book, universe)


def _step_report(
    workbook: Book,
    before: str,
    after: str,
    rule: Rule,
    edges: Edges | None,
    libreoffice: bool,
    lang: str | None,
) -> Report:
    from sheetlife.check.step import StepCheck

    lang = lang or LifeBook(Calculation(workbook)).lang
    check = StepCheck(workbook, before, after, rule, edges)
    check.run(libreoffice)
    checked = wording(lang, "check")["report"]["step"].format(rule=rule, **check.ranges)
    return Report(workbook.source, in_words(check.findings, lang), lang, checked)


def _vetted(**options: Unpack[Options]) -> Rule | None:
    """Refuses options that no file could satisfy, and gives the rule that they ask for."""
    if bool(options.get("before")) != bool(options.get("after")):
        raise InputError("--before and --after go together: give both ranges")
    for place in (options.get("before"), options.get("after")):
        if place and not place.isidentifier():  # a name can only be looked up in the file
            parse_place(place)
    wording(options.get("lang") or "en", "check")
    Universe(edges=options.get("edges") or "torus")
    if options.get("libreoffice"):
        from sheetlife.libreoffice import find_program

        if find_program() is None:
            raise InputError("--libreoffice: it is not installed, or soffice is not on the PATH")
    rule = options.get("rule")
    return Rule.parse(rule) if isinstance(rule, str) else rule


def find_workbooks(*paths: PathLike) -> list[Path]:
    """Files as they are named, and the workbooks in folders and their subfolders, by name."""
    found: list[Path] = []
    for path in map(Path, paths):
        if path.is_dir():
            inside = sorted(filter(_is_workbook, _visible_files(path)), key=_by_name)
            if not inside:
                raise InputError(f"{path}: there are no .xlsx, .xlsm or .ods files in this folder")
            found += inside
        elif len(paths) == 1 or not path.name.startswith(("~$", ".~lock.")):
            found.append(path)
    return list(dict.fromkeys(found))


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        if not any(part.startswith(_NOT_WORKBOOKS) for part in parts) and path.is_file():
            yield path


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (*SUFFIXES, *_OTHER_WORKBOOKS)


def _by_name(path: Path) -> list[str]:
    return [part.casefold().replace("ё", "е") for part in path.parts]


def check_files(
    paths: Iterable[PathLike], *, progress: Progress = no_progress, **options: Unpack[Options]
) -> Iterator[Report]:
    """A report for each file and for each workbook in a folder. An unreadable one stops nothing."""
    _vetted(**options)
    files = find_workbooks(*paths)
    for done, path in enumerate(files):

        def overall(part: int, whole: int, done: int = done) -> None:
            progress(done * 100 + part * 100 // whole, len(files) * 100)

        try:
            yield check_workbook(path, progress=overall, **options)
        except InputError as error:
            fault = Fault(UNREADABLE, str(error))
            yield Report(str(path), (fault,), options.get("lang") or "en")
