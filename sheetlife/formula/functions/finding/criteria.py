"""What a criterion such as 1, ">=2", "<>" or "a*" asks of a cell."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sheetlife.formula.conversion import numeral, reading
from sheetlife.formula.functions.coercion import is_regional, number_in, regional, truth_in
from sheetlife.formula.functions.comparing import COMPARISONS
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.finding.fitting import fitting
from sheetlife.formula.functions.ranking import Ranking
from sheetlife.formula.functions.texts.patterns import has_stray_tilde, is_pattern, stray_tilde
from sheetlife.formula.obstacles import Obstacle, UnknownRule
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import EMPTY, NUMBER, TEXT, Mask, Values

_SIGNED = re.compile(f"({'|'.join(COMPARISONS)}|)(.*)", re.DOTALL)
_LONGEST = 255
_EQUALITIES = ("", "=", "<>")


class _Criterion(NamedTuple):
    sign: str
    key: Value
    text: str | None
    """The key as it was written, if it was."""


def _parsed(context: Context, value: Value) -> _Criterion:
    if not isinstance(value, str) or not (parts := _SIGNED.fullmatch(value)):
        return _Criterion("", 0.0 if value is None else value, None)
    sign, text = parts.groups()
    number = number_in(context, text)
    if number is None and numeral(text) is not None:  # but not in the region that was named
        return _Criterion(sign, text, text)
    return _Criterion(sign, reading(text) if number is None else number, text)


class CriteriaRange:
    """A range and its criteria. Each distinct criterion is met by some runs of ranks."""

    def __init__(self, context: Context, cells: Values, criteria: Values) -> None:
        self._context = context
        distinct, self.which = criteria.distinct()
        parsed = [_parsed(context, value) for value in distinct]
        keys = Values.listing(each.key for each in parsed)
        texts = Values.listing([*(each.text for each in parsed), None])
        ordered = any(isinstance(c.key, str) and c.sign not in _EQUALITIES for c in parsed)
        self._ranking = Ranking(context, cells, keys, texts, ordered=ordered)
        self.ranks, key_ranks, text_ranks = self._ranking.ranks
        self._occurs = np.bincount(self.ranks.ravel(), minlength=self._ranking.size) > 0
        self._empty = self._ranking.span(EMPTY).start
        self.runs: list[list[range]] = []
        """For each criterion, the ranks that meet it."""
        obstacles: dict[int, Obstacle] = {}
        facts = zip(
            parsed, keys.kind.tolist(), key_ranks.tolist(), text_ranks.tolist(), strict=False
        )
        for nth, fact in enumerate(facts):
            try:
                self.runs.append(self._runs(*fact))
            except Obstacle as obstacle:
                obstacles[nth] = obstacle
        if obstacles:
            context.refuse(np.isin(self.which, list(obstacles)), obstacles[min(obstacles)])

    def met(self, criterion: int) -> Mask:
        """For each rank, whether it meets a criterion."""
        met = np.zeros(self._ranking.size, bool)
        for run in self.runs[criterion]:
            met[run.start : run.stop] = True
        return met

    def met_by_empty(self) -> Mask:
        """For each of the criteria, in their shape, whether an empty cell meets it."""
        met: Mask = np.array([any(self._empty in run for run in runs) for runs in self.runs])
        return met[self.which]

    def _runs(self, criterion: _Criterion, kind: int, rank: int, text_rank: int) -> list[range]:
        sign, key, text = criterion
        truth_in(self._context, text or "")  # it refuses a word of another language
        if isinstance(key, str) and len(key) > _LONGEST and self._context.in_excel():
            raise UnknownRule
        is_doubtful = isinstance(key, str) and (sign not in _EQUALITIES or self._has_numbers)
        if is_doubtful and is_regional(self._context, str(key)):
            raise regional(str(key))
        if sign in _EQUALITIES:
            equal = _as_runs(self._equal(criterion, rank, text_rank))
            return self._all_but(equal) if sign == "<>" else equal
        if key == "" and self._context.ask_dialect().criteria_read_cells:
            return []
        span = self._ranking.span(kind)
        if sign.startswith("<"):
            return [range(span.start, rank + (sign == "<="))]
        return [range(rank + (sign == ">"), span.stop)]

    def _equal(self, criterion: _Criterion, rank: int, text_rank: int) -> list[int]:
        sign, key, text = criterion
        if key == "":
            return [self._empty] if sign else [rank, self._empty]
        if isinstance(key, str):
            if has_stray_tilde(self._context, key):
                raise stray_tilde(key)
            if is_pattern(self._context, key):
                return fitting(self._context, self._ranking, self._occurs, key)
            return [rank]
        in_excel = self._numerals(key) if isinstance(key, float) and sign != "<>" else []
        in_calc = [text_rank] if text is not None and self._occurs[text_rank] else []
        if text is not None and self._texts and is_pattern(self._context, text):
            fits = fitting(self._context, self._ranking, self._occurs, text)
            in_calc = [each for each in fits if each in self._texts]
        is_as_in_excel = in_excel == in_calc or self._context.ask_dialect().criteria_read_cells
        return sorted([rank, *(in_excel if is_as_in_excel else in_calc)])

    def _numerals(self, number: float) -> list[int]:
        """The ranks of the texts that spell a number."""
        if self._regional_text and self._context.ask_dialect().criteria_read_cells:
            raise regional(self._regional_text)
        return self._texts_by_number.get(number, [])

    @cached_property
    def _texts(self) -> dict[int, str]:
        span, values = self._ranking.span(TEXT), self._ranking.values
        return {rank: str(values[rank]) for rank in span if self._occurs[rank]}

    @cached_property
    def _texts_by_number(self) -> dict[float, list[int]]:
        ranks = defaultdict(list)
        for rank, text in self._texts.items():
            if (number := number_in(self._context, text)) is not None:
                ranks[number].append(rank)
        return ranks

    @cached_property
    def _regional_text(self) -> str | None:
        return next((t for t in self._texts.values() if is_regional(self._context, t)), None)

    @cached_property
    def _has_numbers(self) -> bool:
        return bool(self._occurs[: self._ranking.span(NUMBER).stop].any())

    def _all_but(self, runs: list[range]) -> list[range]:
        starts = [0, *(run.stop for run in runs)]
        stops = [*(run.start for run in runs), self._ranking.size]
        return list(filter(None, map(range, starts, stops)))


def _as_runs(ranks: list[int]) -> list[range]:
    """Rising ranks, with those that follow each other joined."""
    runs: list[range] = []
    for rank in ranks:
        start = runs.pop().start if runs and runs[-1].stop == rank else rank
        runs.append(range(start, rank + 1))
    return runs
