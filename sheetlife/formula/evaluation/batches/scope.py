"""Computes an explicit formula for a batch of cells, as a few numpy operations a node."""

from collections.abc import Callable, Sequence
from typing import Self, cast

import numpy as np

from sheetlife.formula.addresses import Area, is_in_another_file
from sheetlife.formula.effort import spend
from sheetlife.formula.evaluation.batches import calling
from sheetlife.formula.evaluation.batches.branches import (
    Mixed,
    Result,
    merged,
    picked,
)
from sheetlife.formula.evaluation.batches.what_if import what_if
from sheetlife.formula.functions import FUNCTIONS, Takes
from sheetlife.formula.functions.coercion import aligned, as_array
from sheetlife.formula.functions.operators import BINARY, LAST_BINARY, UNARY, combined
from sheetlife.formula.obstacles import Interruption, Obstacle, UnknownRule
from sheetlife.formula.operands import OMITTED, Closure, Corners, Operand, Reference, Split
from sheetlife.formula.syntax.tree import (
    REFERENCE_OPERATORS,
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
    Unary,
    Unreadable,
    Varying,
)
from sheetlife.formula.values import ERROR, Ints, Values, least, most
from sheetlife.messages import message

_WORTH_A_SHORTCUT = 200
"""Members of a batch."""


class Scope(calling.NamedBatch):
    """Computes each kind of node for a batch. It is the `Evaluator` that functions see."""

    root: Node | None = None
    """The whole formula, whose last sum may be rounded to 0."""

    def result(self, node: Node) -> Result:
        """A node's result, with references unread and branches not yet put together.

        Equal parts of a formula are one node, which is computed once, unless it draws by chance.
        """
        result = self._results.get(id(node))
        if result is None:
            spend(len(self.rows))
            drawn = self.draws.times
            result = self._inherited(node) if self._wider else None
            result = self._compute(node) if result is None else result
            if drawn == self.draws.times:
                self._results[id(node)] = result
        return result

    def anything(self, node: Node) -> Operand | Closure:
        return settled(self.result(node))

    def written(self, node: Node) -> Operand:
        explicit = self.source.formulas.explicit(self.sheet, node, as_array=True)
        return self.knowing({}).operand(explicit)

    def operand(self, node: Node) -> Operand:
        """A node's result for an ordinary function."""
        return _as_operand(self.result(node))

    def value(self, node: Node) -> Values:
        """A node's result, read."""
        values = self._values.get(id(node))
        if values is None:
            values = self.values_of(self.result(node))
            if id(node) in self._results:
                self._values[id(node)] = values
        return values

    def values_of(self, result: Result, closure: ErrorValue = ErrorValue.VALUE) -> Values:
        """A result, read. A LAMBDA that was never called is an error."""
        if isinstance(result, Mixed):
            whole = self._each(result, lambda part, result: part.values_of(result, closure))
            return cast(Values, settled(whole))
        if isinstance(result, Corners):
            raise Obstacle("unsure", message("formula.array_of_references"))
        return Values.of(closure) if isinstance(result, Closure) else self.table(result)

    def chosen(self, choices: Ints, options: Sequence[Node | Values], failure: Values) -> Operand:
        options = [*options, failure]
        if choices.shape[:2] != (1, 1):
            return self._chosen_by_element(choices, options)
        flat = choices.ravel()
        first, last = least(flat), most(flat)
        if first == last:
            return cast(Operand, self._option(options[first]))
        if all(isinstance(option, Constant) for option in options[:-1]) and first >= 0:
            literals = Values.listing(cast(Constant, option).value for option in options[:-1])
            return literals.take(choices)
        parts: list[tuple[Ints, Result]] = []
        for number in range(first, last + 1):
            option, index = options[number], np.flatnonzero(flat == number)
            if not len(index):
                continue
            if isinstance(option, Values | Constant):
                parts.append((index, picked(cast(Values, self._option(option)), index)))
            else:
                parts += self.in_parts(index, lambda part, _: part.result(option))  # noqa: B023
        return cast(Operand, merged(parts))  # a `Mixed` is only passed on, back to `result`

    def apply(self, closure: Closure, arguments: Sequence[Operand | Closure]) -> Operand | Closure:
        return settled(calling.apply(self, closure, arguments))

    def what_if(self, asked: Reference, inputs: Sequence[tuple[Reference, Reference]]) -> Values:
        return what_if(self, asked, inputs)

    def _option(self, option: Node | Values) -> Result:
        return option if isinstance(option, Values) else self.result(option)

    def _chosen_by_element(self, choices: Ints, options: Sequence[Node | Values]) -> Values:
        """Choose for each element of an array. All options are computed, as they set its shape."""
        arrays = [Values.numbers(choices), *(self.values_of(self._option(o)) for o in options)]
        self._require_alike(arrays)
        numbers, *values, result = aligned(*arrays)
        result = result.unless_failed(numbers)
        for number, option in enumerate(values):
            result = result.where(numbers.holds(float(number)), option)
        return result.broadcast(np.broadcast_shapes(*(v.shape for v in (result, numbers, *values))))

    def _require_alike(self, arrays: Sequence[Values]) -> None:
        """Before arrays are taken element by element. Excel pads one that is too short."""
        if _are_unequal(*arrays) and self.in_calc():
            raise Obstacle("unsure", message("formula.unequal_arrays"))
        self.require_room_for(*arrays)

    def _each(self, mixed: Mixed, compute: Callable[[Self, Result], Result]) -> Result:
        parts = []
        for index, result in mixed.parts:
            try:
                parts.append((index, compute(self.narrowed(index), result)))
            except Split:
                raise mixed.split() from None
            except Interruption as interruption:
                if interruption.members is None:
                    interruption.members = self.members[index]
                raise
        return merged(parts)

    def _inherited(self, node: Node) -> Result | None:
        """What the batch had computed before it branched."""
        if self._wider is None or isinstance(node, Constant):
            return None
        wider, index = self._wider
        result = wider._results.get(id(node))
        result = wider._inherited(node) if result is None else result
        return None if result is None or isinstance(result, Mixed) else picked(result, index)

    def _compute(self, node: Node) -> Result:
        match node:
            case Ref():
                return self._reference(node)
            case Constant(value):
                return OMITTED if value is None else Values.of(value)
            case Binary():
                return self._chain(node)
            case Call():
                return self._call(node)
            case Range(first, last):
                return self._reference(first, last)
            case Name():
                return calling.named(self, node)
            case Intersect(inner, implied):
                return self._intersected(self.result(inner), implied)
            case Unary(sign, inner):
                return UNARY[sign](self, self.value(inner))
            case Apply(callee, arguments):
                function = self.anything(callee)
                if not isinstance(function, Closure):
                    return calling.not_a_lambda(function)
                return calling.apply(self, function, [self.anything(a) for a in arguments])
            case Array(rows):
                cells = Values.listing(value for row in rows for value in row)
                return as_array(cells.reshape(len(rows), -1, 1))
            case Varying(literals):
                places = zip(self.rows.tolist(), self.cols.tolist(), strict=True)
                return Values.listing(map(literals.get, places)).reshape(1, 1, -1)
        raise Obstacle("unreadable", cast(Unreadable, node).reason)

    def _reference(self, *corners: Ref) -> Reference:
        name = corners[0].sheet
        sheet = self.sheet if name is None else self.book.find(name)
        if sheet is None:
            if name and is_in_another_file(name):
                raise Obstacle("unreadable", message("formula.other_file"))
            raise Obstacle("unknown-sheet", name or "")
        area = Reference.around(sheet, corners, self.rows, self.cols)
        if sheet in self.book.linked:
            self._require_copy(area)
        return area

    def _require_copy(self, area: Reference) -> None:
        """A copy of another file's sheet has only the cells that formulas then asked for."""
        copy, sides = self.book.sheet(area.sheet), (area.top, area.left, area.bottom, area.right)
        areas = map(Area, *(side.tolist() for side in np.broadcast_arrays(*sides)))
        is_missing = np.array([not copy.stored.kind[copy.window(each)].any() for each in areas])
        self.refuse(is_missing, Obstacle("unreadable", message("formula.other_file")))

    def _call(self, node: Call) -> Result:
        entry, count = FUNCTIONS.get(node.function), len(node.arguments)
        if entry is None:
            raise Obstacle("unknown-function", node.function)
        if count not in entry.arity:
            raise Obstacle("arguments", node.function)
        if entry.volatile:
            self.note_volatile(node.function)
        shortcut = entry.shortcut if len(self.rows) >= _WORTH_A_SHORTCUT else None
        if shortcut and (quick := shortcut(self, *node.arguments)) is not None:
            return quick
        arguments: list[object] = []
        values = []
        for position, argument in enumerate(node.arguments):
            match entry.takes.at(position, count):
                case Takes.VALUE:
                    values.append(self.value(argument))
                    arguments.append(values[-1])
                case Takes.BRANCH | Takes.FORMULA:
                    arguments.append(argument)
                case Takes.LAMBDA | Takes.CORNER:
                    arguments.append(self.anything(argument))
                case _:
                    arguments.append(self.operand(argument))
        self._require_alike(values)
        try:
            result = entry.compute(self, *arguments)
        except UnknownRule as obstacle:
            obstacle.blame(node.function)
            raise
        if not isinstance(result, Values) or Takes.BRANCH in entry.takes.repeated:
            return result
        return self._with_first_error(result, node.arguments)

    def _with_first_error(self, result: Values, arguments: Sequence[Node]) -> Values:
        """Calc stops at the first error that it computes, before it reads a cell or a text."""
        if not result.is_single or most(result.kind) < ERROR:
            return result
        known = (self._results.get(id(argument)) for argument in arguments)
        computed = [each for each in known if isinstance(each, Values) and each.is_single]
        first = result.where(result.kind == ERROR, result.unless_failed(*computed))
        return first if (first.number != result.number).any() and self.in_calc() else result

    def _chain(self, last: Binary) -> Result:
        """Operators group to the left, so a long sum is a deep tree: climb it in a loop."""
        links = [last]
        while isinstance(left := links[-1].left, Binary) and id(left) not in self._results:
            links.append(left)
        drawn, result = self.draws.times, self.result(left)
        for link in reversed(links):
            if link.operator in REFERENCE_OPERATORS:
                result = combined(link.operator, _as_operand(result), self.operand(link.right))
            else:
                is_kept = id(link.left) in self._results
                ours = self.value(link.left) if is_kept else self.values_of(result)
                theirs = self.value(link.right)
                if _are_unequal(ours, theirs) and self.in_calc():
                    ours, theirs = _cut_to_the_shorter(ours, theirs)
                self.require_room_for(ours, theirs)
                operators = LAST_BINARY if link is self.root else BINARY
                result = operators[link.operator](self, ours, theirs)
                result = self._with_first_error(result, (link.left, link.right))
            if drawn == self.draws.times:
                self._results[id(link)] = result
        return result

    def _intersected(self, result: Result, implied: bool) -> Result:
        if isinstance(result, Mixed):
            return self._each(result, lambda part, result: part._intersected(result, implied))
        if isinstance(result, Reference):
            return self.intersected(result)
        return result[:1, :1] if isinstance(result, Values) and not implied else result


def _are_unequal(*arrays: Values) -> bool:
    """Whether they differ in height or width. A single line is repeated, and so fits any."""
    shapes = {values.kind.shape[:2] for values in arrays} - {(1, 1)}
    return len(shapes) > 1 and any(len(set(sides) - {1}) > 1 for sides in zip(*shapes, strict=True))


def _cut_to_the_shorter(ours: Values, theirs: Values) -> tuple[Values, Values]:
    sides = zip(ours.shape[:2], theirs.shape[:2], strict=True)
    height, width = (min(pair) if min(pair) > 1 else max(pair) for pair in sides)
    return ours[:height, :width], theirs[:height, :width]


def _as_operand(result: Result) -> Operand:
    whole = settled(result)
    if isinstance(whole, Corners):
        raise Obstacle("unsure", message("formula.array_of_references"))
    return Values.of(ErrorValue.VALUE) if isinstance(whole, Closure) else whole


def settled(result: Result) -> Operand | Closure:
    """A result of one kind for the whole batch, which is split if it has none."""
    if isinstance(result, Mixed):
        raise result.split()
    return result
