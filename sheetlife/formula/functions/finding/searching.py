"""Finds all the keys of a batch in a line of cells at once, in each of the ways that lookups do."""

from functools import cached_property, partial

import numpy as np

from sheetlife.formula.conversion import numeral, spelt_by_calc
from sheetlife.formula.functions.coercion import not_in_calc
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.functions.finding.fitting import fitting
from sheetlife.formula.functions.ranking import Ranking
from sheetlife.formula.functions.texts.patterns import is_pattern
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.regions import ENGLISH
from sheetlife.formula.syntax.tree import Value
from sheetlife.formula.values import ERROR, LOGICAL, NUMBER, TEXT, Ints, Mask, Values
from sheetlife.messages import message

MISSING = -1
"""The place of a key that is not found. The others count from 0."""


class Search:
    """Finds keys in a line of shape (cells, members). Each result has the shape of the keys."""

    def __init__(self, context: Context, line: Values, keys: Values, *, ordered: bool) -> None:
        self._context = context
        self._count, members = line.shape
        if members > 1:
            context.require_room(self._count + keys.kind[..., 0].size)
        self._keys = keys.broadcast(np.broadcast_shapes(keys.shape, (members,)))
        self._line = line
        self._ranking = Ranking(context, line, keys, ordered=ordered)
        self._cells = self._ranking.ranks[0].T
        self._sought = np.broadcast_to(self._ranking.ranks[1], self._keys.shape)
        self._members = np.arange(members)

    def equal(self, *, backwards: bool = False) -> Ints:
        """The first cell that equals the key."""
        return self.nearest(0, backwards=backwards)

    def matching(self, *, backwards: bool = False) -> Ints:
        """The same, where a text may have wildcards."""
        found = self.equal(backwards=backwards)
        values = self._ranking.values if (texts := self._keys.kind == TEXT).any() else []
        for rank in np.unique(self._sought[texts]).tolist():
            if is_pattern(self._context, text := str(values[rank])):
                fits = np.zeros(self._ranking.size, bool)
                try:
                    fits[fitting(self._context, self._ranking, self._occurs, text)] = True
                except Obstacle as obstacle:
                    self._context.refuse(self._sought == rank, obstacle)
                hits = fits[self._cells[:, ::-1] if backwards else self._cells]
                first = self._count - 1 - hits.argmax(1) if backwards else hits.argmax(1)
                found = np.where(self._sought == rank, np.where(hits.any(1), first, MISSING), found)
        return found

    def or_as_numbers(self, found: Ints) -> Ints:
        """In a range, Calc also finds the text "17" where the number 17 is."""
        texts = self._keys.kind == TEXT
        if not texts.any() or not (self._line.kind == NUMBER).any():
            return found
        numbers = self._keys.where(texts, self._keys.each(partial(_number_spelt_so, self._context)))
        numerals = texts & (numbers.kind == NUMBER)
        if not numerals.any():
            return found
        other = Search(self._context, self._line, numbers, ordered=False).equal()
        sooner = numerals & (other != MISSING) & ((found == MISSING) | (other < found))
        if sooner.any() and self._context.ask_dialect().texts_match_numbers:
            return np.where(sooner, other, found)
        return found

    def refuse_numerals(self) -> None:
        """Refuse a search in which it is not known whether Calc takes "17" for 17."""
        is_read = self.or_as_numbers(np.full(self._sought.shape, MISSING)) != MISSING
        self._refuse_in_calc(is_read, message("functions.numeral_among_numbers"))

    def refuse_odd_in_array(self, direction: int) -> None:
        """In an array Calc knows no wildcards and no noise, and may take a number for a text."""
        keys, kinds = self._keys, self._line.kind
        if (texts := keys.kind == TEXT).any():
            is_wild = keys.each(lambda key: is_pattern(self._context, str(key))).number > 0
            not_in_calc(
                self._context, texts & (is_wild | bool(direction and (kinds != TEXT).any()))
            )
        if (numbers := keys.kind == NUMBER).any():
            place = self.equal()
            is_inexact = self._line.number[place, self._members] != keys.number
            not_in_calc(self._context, numbers & (place != MISSING) & is_inexact)

    def nearest(self, side: int, *, backwards: bool = False) -> Ints:
        """The first equal cell; or else, in any order, the next less (-1) or greater (1)."""
        size = self._ranking.size
        cells = self._cells[:, ::-1] if backwards else self._cells
        ranks, firsts = np.unique(cells + self._members[:, None] * size, return_index=True)
        sought = self._sought + self._members * size
        nth = ranks.searchsorted(sought, "right") - 1 if side < 0 else ranks.searchsorted(sought)
        nth = np.clip(nth, 0, len(ranks) - 1)
        signs = np.sign(ranks[nth] - sought)
        is_found = (signs == 0) | ((signs == side) & (ranks[nth] // size == self._members))
        place = firsts[nth] % self._count
        found = np.where(is_found, self._count - 1 - place if backwards else place, MISSING)
        return self._of_any_kind(found) if side else found

    def nearest_in_sorted(self, side: int, direction: int) -> Ints:
        """The same by halving, in a line that rises (1) or falls (-1) through all the kinds."""
        cells, sought = self._cells, self._sought
        if direction < 0:
            cells, sought = self._mirrored(cells), self._mirrored(sought)
        start, stop = (self._first_reaching(cells, sought + step) for step in (0, 1))
        self._require_order(
            (self._last_within(cells, sought - 1) < start)
            & (self._last_within(cells, sought) < stop)
        )
        self._refuse_in_calc(stop - start > 1, message("functions.equal_cells"))
        beside = start - 1 if side == -direction else start if side else MISSING
        found = np.where(start < stop, start if direction > 0 else stop - 1, beside)
        return self._of_any_kind(np.where(found < self._count, found, MISSING))

    def last_not_past(self, direction: int, lengths: Ints) -> Ints:
        """As MATCH finds it in a line that rises (1) or falls (-1). Other kinds are skipped."""
        if (texts := self._keys.kind == TEXT).any():
            is_wild = self._keys.each(lambda key: is_pattern(self._context, str(key))).number > 0
            self._refuse_in_calc(texts & is_wild, message("functions.wildcards_in_sorted"))
        found = np.full(self._sought.shape, MISSING)
        for kind in (NUMBER, TEXT, LOGICAL):
            if (is_asking := self._keys.kind == kind).any():
                own = self._among_kind(self._ranking.span(kind), is_asking, direction, lengths)
                found = np.where(is_asking, own, found)
        return found

    def _among_kind(self, span: range, is_asking: Mask, direction: int, lengths: Ints) -> Ints:
        is_alike = (self._cells >= span.start) & (self._cells < span.stop)
        cells, sought = self._cells, self._sought
        if direction < 0:
            cells, sought = self._mirrored(cells), self._mirrored(sought)
        low, high = (np.where(is_alike, cells, other) for other in (-1, self._ranking.size))
        last = self._last_within(high, sought)
        is_in_order = ~is_asking | (last < self._first_reaching(low, sought + 1))
        blind = self._halved(low, sought, lengths) if direction > 0 else self._scanned(low, sought)
        if is_in_order.all() and (blind == last)[is_asking].all():
            return last
        if self._context.ask_dialect().searches_halve_blindly:
            return blind
        self._require_order(is_in_order)
        return last

    def _halved(self, cells: Ints, sought: Ints, lengths: Ints) -> Ints:
        """Excel's binary search. It skips cells of -1, and ends on the last equal in a row."""
        places, members = np.arange(self._count), self._members
        next_alike = _least_from_here(np.where(cells >= 0, places, self._count))
        run_end = _least_from_here(np.where(np.diff(cells, append=-2) != 0, places, self._count))
        found, low = np.full(sought.shape, MISSING), np.zeros(sought.shape, np.intp)
        high = low + lengths - 1
        while (is_open := low <= high).any():
            middle = (low + high) // 2
            place = next_alike[members, np.clip(middle, 0, self._count - 1)]
            is_there = is_open & (middle <= place) & (place <= high) & (place < self._count)
            place = np.where(is_there, place, 0)
            is_less = is_there & (cells[members, place] < sought)
            is_equal = is_there & (cells[members, place] == sought)
            found = np.where(is_equal, run_end[members, place], np.where(is_less, place, found))
            low = np.where(is_less, place + 1, low)
            high = np.where(is_equal, -1, np.where(is_less, high, middle - 1))
        return found

    def _scanned(self, cells: Ints, sought: Ints) -> Ints:
        """Excel goes down a falling line cell by cell, and stops at the first equal one."""
        stop = self._first_reaching(cells, sought)
        is_equal = cells[self._members, np.minimum(stop, self._count - 1)] == sought
        latest = np.maximum.accumulate(
            np.where(cells >= 0, np.arange(self._count), MISSING), axis=1
        )
        return np.where(
            is_equal, stop, np.where(stop > 0, latest[self._members, stop - 1], MISSING)
        )

    def _first_reaching(self, cells: Ints, ranks: Ints) -> Ints:
        """The first place with at least this rank, or else the length of the line."""
        offsets = self._members * (self._ranking.size + 2)
        highest = np.maximum.accumulate(cells, axis=1) + offsets[:, None]
        first: Ints = highest.ravel().searchsorted(ranks + offsets) - self._members * self._count
        return first

    def _last_within(self, cells: Ints, ranks: Ints) -> Ints:
        """The last place with at most this rank, or else MISSING."""
        from_end = self._first_reaching(self._mirrored(cells[:, ::-1]), self._mirrored(ranks))
        return self._count - 1 - from_end

    def _mirrored(self, ranks: Ints) -> Ints:
        return self._ranking.size - 1 - ranks

    def _require_order(self, is_in_order: Mask) -> None:
        is_lost = ~is_in_order & (self._keys.kind != ERROR)
        self._context.refuse(is_lost, Obstacle("unsure", message("functions.out_of_order")))

    def _refuse_in_calc(self, where: Mask, detail: str) -> None:
        if where.any() and not self._context.ask_dialect().odd_searches_are_known:
            self._context.refuse(where, Obstacle("unsure", detail))

    def _of_any_kind(self, found: Ints) -> Ints:
        kinds = self._line.kind[found, self._members]
        is_other = (found != MISSING) & (kinds != self._keys.kind) & (self._keys.kind != ERROR)
        self._refuse_in_calc(is_other, message("functions.other_kind"))
        return found

    @cached_property
    def _occurs(self) -> Mask:
        return np.bincount(self._cells.ravel(), minlength=self._ranking.size) > 0


def _least_from_here(places: Ints) -> Ints:
    return np.minimum.accumulate(places[:, ::-1], axis=1)[:, ::-1]


def _number_spelt_so(context: Context, text: Value) -> Value:
    point = (context.surroundings.region or ENGLISH).decimal
    number = numeral(str(text).replace(point, "."))
    is_so = number is not None and spelt_by_calc(number).replace(".", point) == text
    return number if is_so else text
