"""What a formula's value may depend on besides its workbook: the clock, chance and the region."""

from dataclasses import dataclass
from datetime import datetime

from sheetlife.formula.regions import Region


@dataclass(frozen=True, kw_only=True)
class Surroundings:
    """A cell that needs something that is None here cannot be computed."""

    now: datetime | None = None
    seed: int | None = None
    region: Region | None = None
    """With none, texts are read as in English, unless English regions differ on them."""
    is_calc_alone: bool = False
    """Whether to refuse what Calc does not do as Excel does: LAMBDA, and going round a circle."""
    keeps_stored: bool = False
    """Whether a cell that lacks the clock or the seed keeps its stored value instead."""


AS_SAVED = Surroundings(keeps_stored=True)
"""For those who look at a workbook as it was saved: a random start is the one that it shows."""
