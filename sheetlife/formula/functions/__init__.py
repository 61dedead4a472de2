"""The table of functions: a module for each family, each with its own entries."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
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
    "numeric.ordering",
    "numeric.statistics",
    "numeric.subtotals",
    "numeric.integers",
    "dates.spans",
    "dates.weeks",
    "formats.functions",
    "texts.splitting",
    "finance.loans",
    "finance.flows",
    "finance.depreciation",
    "numeric.distributions",
    "cells",
)
"""The commonest first: they are imported in this order, until one has the name that is sought."""


@cache
def _family(module: str) -> Mapping[str, Function]:
    entries: Mapping[str, Function] = import_module(f"{__name__}.{module}").FUNCTIONS
    return entries


@lru_cache(maxsize=1 << 10)
def _entry(name: str) -> Function | None:
    return next((family[name] for family in map(_family, _FAMILIES) if name in family), None)


class _Functions(Mapping[str, Function]):
    """By name, in English capitals. A workbook of IF and SUM does not wait for the rest to load."""

    def __getitem__(self, name: str) -> Function:
        if (entry := _entry(name)) is None:
            raise KeyError(name)
        return entry

    def __iter__(self) -> Iterator[str]:
        return (name for module in _FAMILIES for name in _family(module))

    def __len__(self) -> int:
        return sum(len(_family(module)) for module in _FAMILIES)


FUNCTIONS: Mapping[str, Function] = _Functions()
