"""What a check has gathered so far, and the report that this makes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sheetlife.check.claims import Site
from sheetlife.check.findings import Finding, in_words
from sheetlife.check.kinds import Effect
from sheetlife.check.regions import Region
from sheetlife.check.report import LayoutName, Report, Step
from sheetlife.formula.addresses import Area
from sheetlife.formula.evaluation import Calculation
from sheetlife.life import Board, Rule, Universe
from sheetlife.messages import Message, message, worded


@dataclass
class CheckResult:
    """What one check has gathered, before it is worded as a `Report`."""

    layout: LayoutName | None = None
    findings: list[Finding] = field(default_factory=list)
    checked: Message | None = None
    found: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    universe: Universe | None = None
    start: tuple[Site, Board] | None = None
    trusted: list[Region] = field(default_factory=list)
    """Where the values are proved right, so that the stored ones can be held against them."""
    calculation: Calculation | None = None
    """Of those values, if it has been made."""
    met_difference: bool = False
    """Whether the other dialect might give another result."""

    @property
    def plays(self) -> bool | None:
        effects = {finding.cause.traits.effect for finding in self.findings}
        if Effect.SPOILS in effects:
            return False
        is_proved = bool(self.steps) and all(step.is_proved for step in self.steps)
        return (is_proved and effects <= {Effect.CONVENTION, Effect.HARMLESS}) or None

    def trust(self, sheet: str, area: Area) -> None:
        """A board with its border takes the place of the board alone."""
        inner = sheet, Area(area.top + 1, area.left + 1, area.bottom - 1, area.right - 1)
        self.trusted = [it for it in self.trusted if it != inner] + [(sheet, area)]

    def report(self, file: str, lang: str) -> Report:
        witness = next((it.witness for it in self.findings if it.witness and not it.is_doubt), None)
        notes = [witness.in_words, *self.notes] if witness else self.notes
        return Report(
            file,
            in_words((finding for finding in self.findings if not finding.is_doubt), lang),
            lang,
            worded(self.checked, lang) if self.checked else "",
            universe=self.universe,
            doubts=in_words((finding for finding in self.findings if finding.is_doubt), lang),
            plays=self.plays,
            layout=self.layout,
            found=tuple(worded(line, lang) for line in self.found),
            steps=tuple(self.steps),
            notes=tuple(worded(line, lang) for line in notes),
            start=self.start and self.start[1],
            witness=witness,
        )


def described(steps: Sequence[Step], rule: Rule | None, edges: Message) -> list[Message]:
    """What a chain of steps is, in a sentence or two. It has no rule if its formulas are wrong."""
    first, last = steps[0], steps[-1]
    key = "report.follows" if rule else "report.meant_to_follow"
    lines = [message(key, before=first.before, after=first.after, rule=str(rule), edges=edges)]
    if steps[1:]:
        lines.append(message("report.and_so_on", last=last.after, count=len(steps)))
    return lines
