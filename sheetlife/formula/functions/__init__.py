"""The table of functions: a module for each family, each with its own entries."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from sheetlife.formula.functions.entry import Function, Takes

__all__ = ["FUNCTIONS", "Function", "Takes"]

_FAMILIES = (
    "logic",
    "numeric.totals",
    "references",
    "numeric.rounding",
    "finding.conditional",
    "information",
    "addressing",
    "numeric.maths",
    "finding.lookups",
    "lambdas",
    "arrays.shaping",
    "arrays.sifting",
    "texts.strings",
    "texts.joining",
    "dates.calendar",
    "volatile",
)
"""The commonest first: they are imported in this order, until one has the name that is sought."""


@cache
def _family(module: str) -> Mapping[str, Function]:
    entries: Mapping[str, Function] = import_module(f"{__name__}.{module}").FUNCTIONS
    return entries


class _Functions(Mapping[str, Function]):
    """By name, in English capitals. A workbook of IF and SUM does not wait for the rest to load."""

    def __getitem__(self, name: str) -> Function:
        for family in map(_family, _FAMILIES):
            if name in family:
                return family[name]
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for module in _FAMILIES for name in _family(module))

    def __len__(self) -> int:
        return sum(len(_family(module)) for module in _FAMILIES)


FUNCTIONS: Mapping[str, Function] = _Functions()
