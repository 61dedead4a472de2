"""Rewrites an array formula that works cell by cell as the fill that it amounts to.

As it stands, such a formula reads the whole board from every cell, and no proof could pass it.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from sheetlife.formula.addresses import Area
from sheetlife.formula.book import Book, Fill, Sheet
from sheetlife.formula.functions import ELEMENTWISE
from sheetlife.formula.tree import (
    REFERENCE_OPERATORS,
    ArrayFormula,
    Binary,
    Call,
    Constant,
    Name,
    Node,
    Range,
    Ref,
    Unary,
)


class _NotElementwiseError(Exception):
    pass


def with_arrays_unrolled(book: Book) -> Book:
    return replace(book, loaders={name: partial(_sheet, book, name) for name in book.loaders})


def _sheet(book: Book, name: str) -> Sheet:
    sheet = book.sheet(name)
    formulas = list(sheet.formulas)
    for number, formula in enumerate(formulas, start=1):
        if isinstance(formula, ArrayFormula) and formula.anchor.row_fixed and number in sheet.fills:
            with suppress(_NotElementwiseError, RecursionError):
                formulas[number - 1] = _unrolled(formula.formula, sheet.fills[number], book)
    return replace(sheet, formulas=formulas)


def _unrolled(node: Node, fill: Fill, book: Book) -> Node:
    unroll = partial(_unrolled, fill=fill, book=book)
    match node:
        case Constant() | Ref():
            return node
        case Name() if isinstance(book.meaning(node, fill.sheet), Ref | Constant | None):
            return node
        case Range(first, last):
            area = Area(*fill.first, int(fill.rows[-1]), int(fill.cols[-1]))
            if Area(first.row, first.col, last.row, last.col).shape == area.shape:
                return Ref(first.row - area.top, first.col - area.left, sheet=first.sheet)
        case Unary(sign, operand):
            return Unary(sign, unroll(operand))
        case Binary(operator, left, right) if operator not in REFERENCE_OPERATORS:
            return Binary(operator, unroll(left), unroll(right))
        case Call(function, arguments) if function in ELEMENTWISE:
            return Call(function, tuple(map(unroll, arguments)))
    raise _NotElementwiseError
