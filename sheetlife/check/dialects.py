"""Holds a workbook to both Excel and LibreOffice Calc, and tells why it plays in only one."""

from collections.abc import Callable
from dataclasses import replace

from sheetlife.check.findings import Finding
from sheetlife.check.kinds import Cause
from sheetlife.check.result import CheckResult
from sheetlife.formula.book import Book
from sheetlife.formula.dialects import CALC, EXCEL, Dialect
from sheetlife.messages import Message, message

Check = Callable[[Dialect], CheckResult]

_WITH_A_REMEDY = (
    "logicals_are_numbers",
    "numerals_are_conditions",
    "totals_read_given_text",
    "connectives_read_given_text",
    "choices_inherit_arrays",
    "n_takes_the_corner",
)
"""The fields of `Dialect` that Life formulas trip on. Each has a message on how to mend them."""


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
            cause=_only_in(other, remedy or finding.cause.message(first=finding.first)),
        )
        if finding in alone
        else finding
        for finding in result.findings
    ]


def _only_in(dialect: Dialect, why: Message) -> Cause:
    return Cause.of(f"{dialect.name}-only", why=why)


def _remedy(finding: Finding, dialect: Dialect, other: Dialect, check: Check) -> Message | None:
    """For the one difference that the finding goes away without."""
    for difference in _WITH_A_REMEDY:
        mixed = replace(dialect, **{difference: getattr(other, difference)})
        if not _has_its_place(check(mixed), finding):
            return message(f"remedies.{difference}")
    return None


def _has_its_place(result: CheckResult, finding: Finding) -> bool:
    """Whether a result also finds something of that gravity wrong there."""
    return any(
        (it.sheet, it.is_doubt, it.is_convention)
        == (finding.sheet, finding.is_doubt, finding.is_convention)
        and (it.area.overlaps(finding.area) if it.area and finding.area else it == finding)
        for it in result.findings
    )
