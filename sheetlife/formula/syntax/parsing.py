"""Turns a formula's text into its tree."""

import itertools
import math
import re
from collections.abc import Hashable
from dataclasses import replace
from functools import lru_cache
from typing import NoReturn, TypeVar, cast

from sheetlife.formula.addresses import (
    MAX_COLS,
    MAX_ROWS,
    Cell,
    column_number,
    is_in_another_file,
    unquoted,
)
from sheetlife.formula.syntax.lexing import (
    MAX_LENGTH,
    XLSX,
    FormulaSyntaxError,
    SemicolonError,
    Syntax,
    Token,
    tokens,
)
from sheetlife.formula.syntax.table_syntax import parse_table
from sheetlife.formula.syntax.tree import (
    INTERSECTION,
    PRECEDENCE,
    SPAN,
    UNION,
    Apply,
    Array,
    Binary,
    Call,
    Constant,
    ErrorValue,
    Intersect,
    Name,
    Node,
    Range,
    Ref,
    SheetSpan,
    Unary,
    Unreadable,
    Value,
    on_sheet,
)
from sheetlife.messages import message

MAX_LEVELS = 64

_VENDOR_PREFIX = re.compile(
    r"^(?:(?:_xl[a-z]{2,6}|COM\.MICROSOFT|ORG\.GNUMERIC|ODF)\.)+", re.IGNORECASE
)
_LOGICALS = {"TRUE": True, "FALSE": False}
_STARTS_A_REFERENCE = ("reference", "name", "function", "table", "(")
_ENDS_AN_OPERAND = {*PRECEDENCE, ";", ")", "end"}
_Part = TypeVar("_Part", bound=Node)


def parse(text: str, here: Cell, syntax: Syntax = XLSX, *, pinned: bool = False) -> Node:
    """The tree of the formula in the cell `here`. `pinned` reads every reference as `$A$1`."""
    text = text.removeprefix("=")
    if len(text) > MAX_LENGTH:
        raise FormulaSyntaxError(message("formula.too_long", limit=MAX_LENGTH))
    return _Parser(text, here, syntax, pinned).formula()


@lru_cache(maxsize=512)  # the books of a class have the same formulas in the same cells
def parse_leniently(text: str, here: Cell, syntax: Syntax, *, pinned: bool = False) -> Node:
    """As `parse`, but a bad formula gives `Unreadable`, so that its workbook can be read."""
    try:
        return parse(text, here, syntax, pinned=pinned)
    except FormulaSyntaxError as error:
        return Unreadable(text[:MAX_LENGTH], error.args[0])


class _Parser:
    """Recursive descent. Equal parts become one object, so that they are computed once."""

    def __init__(self, text: str, here: Cell, syntax: Syntax, pinned: bool) -> None:
        self.ahead = list(tokens(text, syntax))[::-1]
        self.here, self.syntax, self.pinned = here, syntax, pinned
        self.parts: dict[Hashable, Node] = {}
        self.level = 0

    def formula(self) -> Node:
        tree = self.expression()
        if self.ahead:
            self.refuse()
        return tree

    def expression(self) -> Node:
        operands, operators = [self.signed()], list[str]()
        while True:
            precedence = PRECEDENCE.get(self.next_kind, 0)
            while operators and PRECEDENCE[operators[-1]] >= precedence:
                operands[-2:] = [self.binary(operators.pop(), *operands[-2:])]
            if not precedence:
                return operands[0]
            operators.append(self.ahead.pop().kind)
            operands.append(self.signed())

    def signed(self) -> Node:
        signs = []
        while self.next_kind in ("+", "-", "@"):
            signs.append(self.ahead.pop().kind)
        node = self.atom()
        if self.next_kind not in _ENDS_AN_OPERAND:
            node = self.union(node)
        elif not signs:
            return node
        signs.reverse()
        while self.accept("%"):
            signs.append("%")
        self.require_shallow(len(signs))
        for sign in signs:
            node = self.shared(
                Intersect(node) if sign == "@" else Unary(sign, node), sign, id(node)
            )
        return node

    def union(self, first: Node) -> Node:
        """This and the next three go on from their first atom, which has been read."""
        node = self.intersection(first)
        while self.accept(UNION):
            node = self.binary(UNION, node, self.intersection(self.atom()))
        return node

    def intersection(self, first: Node) -> Node:
        node = self.span(first)
        while self.accept(INTERSECTION) or self.space_intersects(node):
            node = self.binary(INTERSECTION, node, self.span(self.atom()))
        return node

    def space_intersects(self, left: Node) -> bool:
        return (
            self.syntax.spaces_intersect
            and self.next_kind in _STARTS_A_REFERENCE
            and self.ahead[-1].after_space
            and not isinstance(left, Constant)
        )

    def span(self, first: Node) -> Node:
        node = self.suffixed(first)
        while self.accept(SPAN):
            corners = node, self.suffixed(self.atom())
            if any(
                isinstance(c, Constant) and not isinstance(c.value, ErrorValue) for c in corners
            ):
                raise FormulaSyntaxError(message("formula.not_a_reference"))
            node = self.binary(SPAN, *corners)
        return node

    def suffixed(self, node: Node) -> Node:
        """`A1#`, or a LAMBDA that is called on the spot."""
        for count in itertools.count():
            self.require_shallow(count)
            if not isinstance(node, Constant | Array) and self.accept("#"):
                node = self.shared(Call("ANCHORARRAY", (node,)), "ANCHORARRAY(", id(node))
            elif isinstance(node, Call | Apply) and self.opens_arguments():
                node = self.applied(node)
            else:
                break
        return node

    def opens_arguments(self) -> bool:
        return self.next_kind == "(" and not self.ahead[-1].after_space and bool(self.accept("("))

    def applied(self, callee: Node) -> Node:
        arguments = self.arguments()
        return self.shared(Apply(callee, arguments), "apply", *map(id, (callee, *arguments)))

    def arguments(self) -> tuple[Node, ...]:
        return () if self.accept(")") else tuple(self.listed(may_omit=True))

    def atom(self) -> Node:
        if self.next_kind == "reference":
            return self.reference()
        if self.next_kind == "number":
            return self.shared(Constant(self.literal()))
        if token := self.accept("function"):
            word = _VENDOR_PREFIX.sub("", token.match["callee"])
            if token.match["callee"].lower().startswith("_xlpm."):  # given by LET or LAMBDA
                return self.applied(self.shared(Name(word)))
            is_namesake = token.match["callee"].upper() in self.syntax.namesakes
            return self.call(word.upper() + ".ODF" * is_namesake)
        if token := self.accept("table"):
            table = parse_table(token.match["table_name"], token.match["specifier"])
            return self.shared(table)
        if self.next_kind == "[":
            return self.optional_parameter()
        if token := self.accept("beyond"):  # such as ZZZ1, past the last column
            return self.shared(Name(token.match[0]))
        if self.next_kind == "name" and self.ahead[-1].match[0].upper() not in _LOGICALS:
            match = self.ahead.pop().match
            owner = match["owner"] and unquoted(match["owner"])
            is_optional = match["word"].lower().startswith("_xlop.")
            name = Name(_VENDOR_PREFIX.sub("", match["word"]), owner, is_optional)
            return self.shared(name)
        if self.accept("("):
            return self.bracketed()
        if self.accept("{"):
            return self.array()
        return self.shared(Constant(self.literal()))

    def optional_parameter(self) -> Node:
        kinds = [token.kind for token in self.ahead[-4:]]
        if kinds != [";", "]", "name", "["]:
            if kinds[-3:-1] == ["]", "number"]:
                raise FormulaSyntaxError(message("formula.other_file"))
            self.refuse()
        word = self.ahead[-2].match["word"]
        del self.ahead[-3:]
        return Name(word, is_optional=True)

    def literal(self) -> Value:
        kind = self.next_kind
        if kind not in ("number", "text", "error", "broken", "name"):
            self.refuse()
        text = self.ahead[-1].match[0]
        if kind == "name" and text.upper() not in _LOGICALS:
            self.refuse()
        if kind == "number" and not math.isfinite(float(text)):
            raise FormulaSyntaxError(message("formula.huge_number", text=text[:20]))
        self.ahead.pop()
        match kind:
            case "number":
                return float(text)
            case "text":
                return text[1:-1].replace('""', '"')
            case "name":
                return _LOGICALS[text.upper()]
        return ErrorValue.REF if kind == "broken" else ErrorValue(text.upper())

    def reference(self) -> Node:
        start = self.ahead.pop().match
        first = self.corner(start, 1, 1)
        node: Ref | Range = first
        sheet = first.sheet or ""
        sheets = [sheet] if is_in_another_file(sheet) else sheet.split(":")
        if [token.kind for token in self.ahead[-2:]] == ["reference", SPAN]:
            _, end = self.ahead.pop(), self.ahead.pop().match
            last = self.corner(end, MAX_ROWS, MAX_COLS)
            if first.sheet and last.sheet and first.sheet.casefold() != last.sheet.casefold():
                if self.syntax is XLSX:
                    raise FormulaSyntaxError(message("formula.corners_apart"))
                sheets = [first.sheet, last.sheet]
            node = Range(replace(first, sheet=first.sheet or last.sheet), replace(last, sheet=None))
        elif not (start["row"] and start["col"]):
            raise FormulaSyntaxError(message("formula.half_a_range", text=start[0]))
        if len(sheets) == 2:
            span = SheetSpan(sheets[0], sheets[1], on_sheet(node, None))
            return self.shared(span)
        return self.shared(node)

    def corner(self, match: re.Match[str], whole_row: int, whole_col: int) -> Ref:
        """A corner of a whole column has no row of its own, and takes the one given."""
        row_text, col_text = match["row"] or "$", match["col"] or "$"
        row = int(row_text.lstrip("$") or whole_row)
        col = column_number(col_text.lstrip("$")) or whole_col
        row_fixed, col_fixed = (self.pinned or text[0] == "$" for text in (row_text, col_text))
        return Ref(
            row if row_fixed else row - self.here.row,
            col if col_fixed else col - self.here.col,
            row_fixed,
            col_fixed,
            unquoted(match["sheet"]) if match["sheet"] else None,
        )

    def call(self, function: str) -> Node:
        arguments = self.arguments()
        if function == "SINGLE" and len(arguments) == 1:
            return self.shared(Intersect(arguments[0]), "@", id(arguments[0]))
        return self.shared(Call(function, arguments), function + "(", *map(id, arguments))

    def bracketed(self) -> Node:
        node, *others = self.listed(may_omit=False)
        for other in others:
            node = self.binary(UNION, node, other)
        return node

    def listed(self, *, may_omit: bool) -> list[Node]:
        self.level += 1
        self.require_shallow()
        nodes: list[Node] = []
        while not nodes or self.accept(";"):
            omitted = may_omit and self.next_kind in (";", ")")
            nodes.append(self.shared(Constant(None)) if omitted else self.expression())
        self.expect(")")
        self.level -= 1
        return nodes

    def array(self) -> Node:
        rows = [[self.element()]]
        while token := self.accept(";") or self.accept("|"):
            if token.kind == "|":
                rows.append([])
            rows[-1].append(self.element())
        self.expect("}")
        if len({len(row) for row in rows}) > 1:
            raise FormulaSyntaxError(message("formula.ragged_array"))
        return self.shared(Array(tuple(map(tuple, rows))))

    def element(self) -> Value:
        if self.accept("-"):
            return -cast(float, self.literal()) if self.next_kind == "number" else self.refuse()
        if self.next_kind == "function" and self.ahead[-1].match["callee"].upper() in _LOGICALS:
            word = self.ahead.pop().match["callee"].upper()
            self.expect(")")
            return _LOGICALS[word]
        return self.literal()

    def binary(self, operator: str, left: Node, right: Node) -> Node:
        return self.shared(Binary(operator, left, right), operator, id(left), id(right))

    def shared(self, node: _Part, *key: Hashable) -> _Part:
        """The first node that was equal to this. A branch gives a key, to spare a deep hash."""
        return cast(_Part, self.parts.setdefault(key or node, node))

    @property
    def next_kind(self) -> str:
        return self.ahead[-1].kind if self.ahead else "end"

    def accept(self, kind: str) -> Token | None:
        return self.ahead.pop() if self.ahead and self.ahead[-1].kind == kind else None

    def expect(self, kind: str) -> None:
        if not self.accept(kind):
            self.refuse()

    def require_shallow(self, more: int = 0) -> None:
        if self.level > MAX_LEVELS or more > MAX_LEVELS:
            raise FormulaSyntaxError(message("formula.too_deep", limit=MAX_LEVELS))

    def refuse(self) -> NoReturn:
        if not self.ahead:
            raise FormulaSyntaxError(message("formula.ends_too_soon"))
        match = self.ahead[-1].match
        error = SemicolonError if match[0] == ";" else FormulaSyntaxError
        raise error(message("formula.unexpected", text=match[0][:20], position=match.start() + 2))
