"""Functions that give a new value each time. A cell that reaches one keeps its stored value."""

from dataclasses import replace
from functools import partial
from typing import NoReturn

from sheetlife.formula.functions.entry import Context, Function, Signature, Takes, of_ranges
from sheetlife.formula.obstacles import Obstacle


def _keep_stored(name: str, context: Context) -> NoReturn:
    raise Obstacle("random", name)


def _volatile(name: str, arity: range) -> Function:
    entry = of_ranges(partial(_keep_stored, name), arity, Signature((), (Takes.VALUE,)))
    return replace(entry, volatile=True)


_ARITIES = {
    "NOW": range(1),
    "RAND": range(1),
    "RANDARRAY": range(6),
    "RANDBETWEEN": range(2, 3),
    "TODAY": range(1),
}

FUNCTIONS = {name: _volatile(name, arity) for name, arity in _ARITIES.items()}
