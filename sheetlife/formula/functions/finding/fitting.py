"""Which values fit a pattern."""

from sheetlife.formula.conversion import spelt_by_calc
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.ranking import Ranking
from sheetlife.formula.functions.texts.patterns import matching_for, pattern
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.regions import ENGLISH
from sheetlife.formula.values import ERROR, TEXT, Mask, shown
from sheetlife.messages import message

_LOGICALS = ("TRUE", "1"), ("FALSE", "0")
"""The two ways in which Calc may show each, by the cell's format."""


def fitting(context: Context, ranking: Ranking, occurs: Mask, text: str) -> list[int]:
    """The ranks that fit a pattern. Excel tries only texts, and Calc any value."""
    sought, values = pattern(context, text), ranking.values
    fits = sought.fullmatch if matching_for(context, text).whole_cell else sought.search
    point = (context.surroundings.region or ENGLISH).decimal
    is_unclear = any(bool(fits(word)) != bool(fits(digit)) for word, digit in _LOGICALS)
    if ranking.hides_logicals and is_unclear and context.ask_dialect().texts_match_numbers:
        raise Obstacle("unsure", message("functions.wildcards_on_logicals", text=text))
    ranks = [
        rank
        for rank in occurs[: ranking.span(ERROR).stop].nonzero()[0].tolist()
        if fits(
            spelt_by_calc(v).replace(".", point)
            if isinstance(v := values[rank], float)
            else shown(v)
        )
    ]
    texts = [rank for rank in ranks if rank in ranking.span(TEXT)]
    return texts if texts == ranks or not context.ask_dialect().texts_match_numbers else ranks
