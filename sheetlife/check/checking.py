"""Checks one workbook, in the way that its layout calls for."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from typing import TypedDict, Unpack

import numpy as np

from sheetlife.check import agreement
from sheetlife.check.claims import Site
from sheetlife.check.dialects import Check, in_both_dialects
from sheetlife.check.findings import Finding, placed
from sheetlife.check.kinds import Cause
from sheetlife.check.report import Report
from sheetlife.check.result import CheckResult
from sheetlife.check.standard import StandardCheck
from sheetlife.errors import InputError
from sheetlife.feedback import Progress, no_progress
from sheetlife.files import PathLike
from sheetlife.formula.addresses import parse_place
from sheetlife.formula.book import Book, Sheet
from sheetlife.formula.effort import A_SECOND, EffortError, limited_effort
from sheetlife.formula.evaluation import Calculation
from sheetlife.handins import read_handed_in
from sheetlife.life import CONWAY, Colony, Edges, Rule, Universe
from sheetlife.lifebook import LifeBook
from sheetlife.lifebook.endless import is_endless
from sheetlife.messages import message
from sheetlife.templates import require_language

_BUDGET, _FOR_EACH_FORMULA = 8 * A_SECOND, A_SECOND // 40_000
_LARGEST_ARRAY = 20_000_000


class Options(TypedDict, total=False):
    """The keywords of `check_workbook` that say what to check."""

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
    """Find the game in a workbook of any layout, and prove it or tell its faults.

    `before` and `after` name one step to prove instead. The report is in the book's own language
    unless `lang` says otherwise. A file that cannot be read raises `InputError`.
    """
    options = Options(
        before=before, after=after, rule=rule, edges=edges, libreoffice=libreoffice, lang=lang
    )
    require_valid_options(**options)
    report, _ = check_book(read_handed_in(path), progress=progress, **options)
    return replace(report, file=str(path))


def check_book(
    workbook: Book,
    *,
    path: PathLike | None = None,
    progress: Progress = no_progress,
    **options: Unpack[Options],
) -> tuple[Report, LifeBook | None]:
    """The report on a book that is already read, and the book as Life if it has our layout.

    `path` is where LibreOffice can find the file, if that is not what the book is called.
    """
    rule = require_valid_options(**options)
    with _within_the_budget(workbook) as workbook:
        book = LifeBook(Calculation(workbook), rule, options.get("edges"))
        try:
            check = _check_for(book, options.get("before"), options.get("after"), progress)
            result = in_both_dialects(workbook, check)
            calculation = result.calculation or book.calculation
            findings = list(agreement.stale_values(calculation, result.trusted))
        except EffortError:
            result = CheckResult(findings=[Finding(Cause("too-large/budget"))])
            return result.report(workbook.source, options.get("lang") or book.lang), None
    if options.get("libreoffice") and result.trusted:
        findings += agreement.unlike_libreoffice(workbook, path or workbook.source, result.trusted)
    result.findings += placed(findings, "values")
    report = result.report(workbook.source, options.get("lang") or book.lang)
    return report, book if isinstance(check, StandardCheck) else None


def find_start(workbook: Book) -> tuple[Site, Colony] | None:
    """The start of the first game in a book of somebody else's layout, right or faulty, in the
    universe that a check holds it to. None if no game is found, or its start cannot be read."""
    from sheetlife.check.foreign.book import ForeignCheck

    with suppress(InputError), _within_the_budget(workbook) as workbook:
        result = ForeignCheck(workbook, None, None, no_progress)(Calculation(workbook).dialect)
        if result.universe and result.start:
            return result.start[0], Colony(result.universe, result.start[1])
    return None


@contextmanager
def _within_the_budget(workbook: Book) -> Iterator[Book]:
    """Work is counted and not timed, so a book gets the same verdict on any computer.

    Each sheet adds to the budget when it is first read, so that none is read for that alone.
    """

    @cache
    def counted(name: str) -> Sheet:
        formulas = int(np.count_nonzero(workbook.sheet(name).fill_numbers))
        allowance.left += _FOR_EACH_FORMULA * formulas
        allowance.largest_array += formulas
        return workbook.sheet(name)

    with limited_effort(_BUDGET, _LARGEST_ARRAY) as allowance:
        yield replace(workbook, loaders={it: partial(counted, it) for it in workbook.sheet_names})


def _check_for(book: LifeBook, before: str | None, after: str | None, progress: Progress) -> Check:
    """Each kind is imported only when it is needed, which a class's worth of books will notice."""
    rule, edges = book.assumed_rule, book.assumed_edges
    if before and after:
        from sheetlife.check.foreign.given import GivenStepCheck

        return GivenStepCheck(book.workbook, before, after, rule or CONWAY, edges)
    if is_endless(book):
        from sheetlife.check.standard.endless import EndlessCheck

        return EndlessCheck(book)
    if book.has_our_layout:
        return StandardCheck(book, progress)
    from sheetlife.check.foreign.book import ForeignCheck

    return ForeignCheck(book.workbook, rule, edges, progress)


def require_valid_options(**options: Unpack[Options]) -> Rule | None:
    """Refuses options that no file could satisfy, and gives the rule that they ask for."""
    if bool(options.get("before")) != bool(options.get("after")):
        raise InputError(message("check.both_ranges"))
    for place in (options.get("before"), options.get("after")):
        if place and not place.isidentifier():  # a name can only be looked up in the file
            parse_place(place)
    require_language(options.get("lang") or "en")
    Universe(edges=options.get("edges") or "torus")
    if options.get("libreoffice"):
        from sheetlife.libreoffice import find_program

        if find_program() is None:
            raise InputError(message("check.no_libreoffice"))
    rule = options.get("rule")
    return Rule.parse(rule) if isinstance(rule, str) else rule
