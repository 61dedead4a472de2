"""Formulas as Excel and Calc show them to a pupil, in lines that fit a page."""

from dataclasses import replace

from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.printing import EXCEL, Spelling, spell
from sheetlife.formula.syntax.tree import Binary, Call, Node
from sheetlife.messages import list_separator
from sheetlife.templates import wording

_INDENT = "  "


def shown_by(lang: str) -> dict[str, Spelling]:
    """The dialects of Excel and Calc, when their interface is in this language."""
    functions = wording(lang, "guide")["functions"]
    excel = replace(EXCEL, separator=list_separator(lang), functions=functions)
    return {"excel": excel, "calc": replace(excel, sheet_prefix=lambda sheet: f"${sheet}.")}


def lines(formula: Node, cell: Cell, dialect: Spelling, width: int) -> list[str]:
    """A formula with its `=`, broken only between arguments. The lines are typed as one."""

    def laid_out(node: Node, head: str, tail: str) -> list[str]:
        whole = head + spell(node, cell, dialect) + tail
        if len(whole) <= width:
            return [whole]
        match node:
            case Binary(operator, Call() as left, right):
                return laid_out(left, head, operator + spell(right, cell, dialect) + tail)
            case Call(function, arguments):
                return broken(arguments, head + dialect.functions.get(function, function), tail)
        return [whole]

    def broken(arguments: tuple[Node, ...], head: str, tail: str) -> list[str]:
        indent = " " * (len(head) - len(head.lstrip())) + _INDENT * head.count("(") + _INDENT
        tails = [*[dialect.separator] * (len(arguments) - 1), ")" + tail]
        done = laid_out(arguments[0], head + "(", tails[0])
        for argument, ending in zip(arguments[1:], tails[1:], strict=True):
            joined = done[-1] + spell(argument, cell, dialect) + ending
            if len(joined) <= width and not isinstance(argument, Call | Binary):
                done[-1] = joined
            else:
                done += laid_out(argument, indent, ending)
        return done

    return laid_out(formula, "=", "")
