"""Writes out defined names, LET and the calls of a LAMBDA, so that only cells are left to read."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count

from sheetlife.check.unfolding.reads import PARAMETER, distinct_nodes, once_each
from sheetlife.formula.syntax.tree import (
    Apply,
    Call,
    Constant,
    Intersect,
    Name,
    Node,
    Ref,
    children,
    with_children,
)

_MOST_NODES = 200_000


class TooInvolvedError(Exception):
    """The formula, or this part of it, must stay as it is."""


class Inliner:
    """A name that is defined by itself is left alone, and so is one that is not defined."""

    def __init__(self, meaning: Callable[[Name], Node | None]) -> None:
        self._meaning = meaning
        self._open: list[str] = []
        self._defined: dict[Name, Node] = {}
        self._serial = count()

    def inlined(self, formula: Node, bound: Mapping[str, Node] | None = None) -> Node:
        """`bound` are the names that LET and LAMBDA have given, in capitals."""

        @once_each
        def visit(node: Node) -> Node:
            if next(self._serial) > _MOST_NODES:
                raise TooInvolvedError
            return self._rewritten(node, bound or {}, visit)

        return visit(formula)

    def applied(self, callee: Node, arguments: Sequence[Node]) -> Node | None:
        """The body of a LAMBDA with these arguments in it; None if they do not fit."""
        if not isinstance(callee, Call) or callee.function != "LAMBDA" or not callee.arguments:
            return None
        *parameters, body = callee.arguments
        names = [it.name.upper() for it in parameters if isinstance(it, Name)]
        is_omitted = (isinstance(it, Constant) and it.value is None for it in arguments)
        if not len(names) == len(parameters) == len(arguments) or any(is_omitted):
            return None
        return self.inlined(body, dict(zip(names, arguments, strict=True)))

    def _rewritten(
        self, node: Node, bound: Mapping[str, Node], visit: Callable[[Node], Node]
    ) -> Node:
        match node:
            case Name(name):
                return bound.get(name.upper()) or self._definition(node)
            case Call("LET", (*pairs, body)) if _are_names(pairs[::2]) and len(pairs) % 2 == 0:
                for word, meaning in zip(_capitals(pairs[::2]), pairs[1::2], strict=True):
                    bound = {**bound, word: self.inlined(meaning, bound)}
                return self.inlined(body, bound)
            case Call("LAMBDA", (*parameters, body)) if _are_names(parameters):
                # New names, so that no argument's own names are ever taken for these.
                fresh = [self._fresh(parameter) for parameter in parameters]
                renamed = dict(zip(_capitals(parameters), fresh, strict=True))
                return Call("LAMBDA", (*fresh, self.inlined(body, {**bound, **renamed})))
        node = with_children(node, [visit(child) for child in children(node)])
        match node:
            case Apply(callee, arguments):
                return self.applied(callee, arguments) or node
            case Intersect(Ref() | Constant() as single):
                return single
        return node

    def _definition(self, name: Name) -> Node:
        word = name.name.upper()
        if word in self._open or word.startswith(PARAMETER):
            return name
        if name not in self._defined:
            self._open.append(word)
            meaning = self._meaning(name)
            self._defined[name] = name if meaning is None else self.inlined(meaning)
            self._open.pop()
            if _mentions(self._defined[name], word):
                self._defined[name] = name
        return self._defined[name]

    def _fresh(self, parameter: Node) -> Name:
        is_optional = isinstance(parameter, Name) and parameter.is_optional
        return Name(f"{PARAMETER}{next(self._serial)}", is_optional=is_optional)


def _are_names(nodes: Sequence[Node]) -> bool:
    return all(isinstance(node, Name) for node in nodes)


def _capitals(nodes: Sequence[Node]) -> list[str]:
    return [node.name.upper() for node in nodes if isinstance(node, Name)]


def _mentions(formula: Node, word: str) -> bool:
    return word in _capitals(list(distinct_nodes(formula)))
