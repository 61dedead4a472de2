"""Functions that give a new value each time: the clock, and random numbers."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np

from sheetlife.formula.functions.arrays.entries import of_arrays
from sheetlife.formula.functions.coercion import aligned, arithmetic, as_numbers
from sheetlife.formula.functions.dates.serials import DAY_ZERO, days_skipped
from sheetlife.formula.functions.entry import Evaluator, Function, Signature, Takes, of_values
from sheetlife.formula.functions.settings import ErrorResult, checked, switch, whole_setting
from sheetlife.formula.obstacles import Obstacle
from sheetlife.formula.operands import OMITTED, agreed
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import Floats, Values


def _clock(name: str, cut: Callable[[float], float]) -> Function:
    def read(context: Evaluator) -> Values:
        now = context.surroundings.now
        if now is None:
            raise Obstacle("random", name)
        days = (now - datetime.combine(DAY_ZERO, datetime.min.time())) / timedelta(1)
        return Values.of(cut(days) - float(days_skipped(context)))

    return replace(of_values(read, 0), volatile=True)


def _drawn(context: Evaluator, name: str, height: int = 1, width: int = 1) -> Floats:
    if context.surroundings.seed is None:
        raise Obstacle("random", name)
    return context.draw(height * width).reshape(height, width, -1)


def _rand(context: Evaluator) -> Values:
    """In an array formula of a fixed size, each cell gets a number of its own."""
    return Values.numbers(_drawn(context, "RAND", *_cells_filled(context)))


def _cells_filled(context: Evaluator) -> tuple[int, int]:
    return context.caller.heights.item(0), context.caller.widths.item(0)


def _whole_between(chance: Floats, least: Floats, most: Floats) -> Floats:
    return np.where(least > most, np.nan, least + np.floor(chance * (most - least + 1)))


def _randbetween(context: Evaluator, *bounds: Values) -> Values:
    def pick(least: Floats, most: Floats) -> Floats:
        height, width, _ = np.broadcast_shapes(least.shape, most.shape)
        shape = _cells_filled(context) if height * width == 1 else (height, width)
        chance = _drawn(context, "RANDBETWEEN", *shape)
        least, highest = np.ceil(least), np.floor(most)
        if (highest != most).any() and context.in_calc():
            highest = np.ceil(most)
        return _whole_between(chance, least, np.where(np.ceil(most) == least, least, highest))

    return arithmetic(context, pick, *aligned(*bounds))


def _randarray(
    context: Evaluator,
    rows: Values = OMITTED,
    cols: Values = OMITTED,
    least: Values = OMITTED,
    most: Values = OMITTED,
    whole: Values = OMITTED,
) -> Values:
    height, width = (whole_setting(context, side, 1) for side in (rows, cols))
    ends = least, Values.of(1.0) if most is OMITTED else most
    low, high = (checked(as_numbers(context, end)).number for end in ends)
    is_whole = switch(context, whole)
    if min(height, width) < 0 or agreed((low > high) | (is_whole & (low % 1 + high % 1 > 0))):
        raise ErrorResult(ErrorValue.VALUE)
    if not height * width:
        raise ErrorResult(ErrorValue.CALC)
    chance = _drawn(context, "RANDARRAY", height, width)
    return Values.numbers(
        _whole_between(chance, low, high) if is_whole else low + chance * (high - low)
    )


FUNCTIONS = {
    "NOW": _clock("NOW", float),
    "RAND": replace(of_values(_rand, 0), volatile=True),
    "RANDARRAY": replace(of_arrays(_randarray, 0, 5, Signature((), (Takes.VALUE,))), volatile=True),
    "RANDBETWEEN": replace(of_values(_randbetween, 2), volatile=True),
    "TODAY": _clock("TODAY", int),
}
