"""Holds a workbook to both Excel and LibreOffice Calc, and tells why it plays in only one."""

from collections.abc import Callable
from dataclasses import replace

from sheetlife.check.findings import Finding
from sheetlife.check.phrases import Phrase
from sheetlife.check.result import CheckResult
from sheetlife.formula.book import Book
from sheetlife.formula.dialects import CALC, EXCEL, Dialect
from sheetlife.templates import wording

Check = Callable[[Dialect], CheckResult]


def in_both_dialects(book: Book, check: Check) -> CheckResult:
    """The second check is made only if the first met something that the two programs dispute."""
    own, other = (EXCEL, CALC) if book.saved_by_excel else (CALC, EXCEL)
    first = check(own)
    if not first.met_difference:
        return first
    second = check(other)
    findings = _blamed_on_the_dialect(first, second, own, other, check)
    findings += (
        finding
        for finding in _blamed_on_the_dialect(second, first, other, own, check)
        if not _has_its_place(first, finding)
    )
    # Where it plays tells best what game it is.
    result = second if len(second.findings) < len(first.findings) else first
    steps = result.steps
    if len(first.steps) == len(second.steps):
        pairs = zip(first.steps, second.steps, strict=True)
        steps = [min(pair, key=lambda step: step.right_cells) for pair in pairs]
    trusted = [region for region in first.trusted if region in second.trusted]
    findings.sort(key=lambda finding: -1 if finding.generation is None else finding.generation)
    return replace(
        result, findings=findings, steps=steps, trusted=trusted, calculation=first.calculation
    )


def _blamed_on_the_dialect(
    result: CheckResult, rival: CheckResult, dialect: Dialect, other: Dialect, check: Check
) -> list[Finding]:
    """The findings of a result, with those that its rival lacks put down to the program."""
    alone = [
        finding
        for finding in result.findings
        if not (finding.is_doubt or finding.is_convention or _has_its_place(rival, finding))
    ]
    remedy = _remedy(alone[0], dialect, other, check) if alone else None
    return [
        replace(
            finding,
            cause=_only_in(other, remedy or finding.cause.with_details(first=finding.first)),
        )
        if finding in alone
        else finding
        for finding in result.findings
    ]


def _only_in(dialect: Dialect, why: Phrase) -> Phrase:
    return Phrase.of(f"{dialect.name}-only", why=why)


def _remedy(finding: Finding, dialect: Dialect, other: Dialect, check: Check) -> Phrase | None:
    """For the one difference that the finding goes away without."""
    for difference in wording("en", "check")["remedies"]:
        mixed = replace(dialect, **{difference: getattr(other, difference)})
        if not _has_its_place(check(mixed), finding):
            return Phrase(f"remedies.{difference}")
    return None


def _has_its_place(result: CheckResult, finding: Finding) -> bool:
    """Whether a result also finds something of that gravity wrong there."""
    return any(
        (it.sheet, it.is_doubt, it.is_convention)
        == (finding.sheet, finding.is_doubt, finding.is_convention)
        and (it.area.overlaps(finding.area) if it.area and finding.area else it == finding)
        for it in result.findings
    )
