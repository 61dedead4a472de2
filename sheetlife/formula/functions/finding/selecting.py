"""Totals of the cells that meet some conditions, for all the criteria of a batch at once."""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import product

import numpy as np

from sheetlife.formula.functions.boxes import Boxes, Measure, totals_in
from sheetlife.formula.functions.finding.criteria import CriteriaRange
from sheetlife.formula.values import Floats, Ints, groups, joint_labels

_COST_OF_A_PASS = 5_000
_COST_OF_SORTING = 20
"""Both in the time that it takes to try one cell against one criterion."""


def totals_where(conditions: Sequence[CriteriaRange], measures: Sequence[Measure]) -> list[Floats]:
    """Each measure's total, in the shape of the criteria. Cells have the shape (cells, members)."""
    members = max(*(c.ranks.shape[1] for c in conditions), *(m.numbers.shape[1] for m in measures))
    shape = np.broadcast_shapes((1, 1, members), *(c.which.shape for c in conditions))
    if all(len(condition.runs) == 1 for condition in conditions):
        totals = _tried(conditions, [0] * len(conditions), measures, slice(None))
        return [np.broadcast_to(total, shape) for total in totals]
    columns = [np.broadcast_to(condition.which, shape).ravel() for condition in conditions]
    firsts, labels = joint_labels(columns)
    questions: list[list[int]] = np.array(columns)[:, firsts].T.tolist()
    if members == 1 and _boxes_pay(conditions, questions):
        return [total[labels].reshape(shape) for total in _boxed(conditions, questions, measures)]
    results = np.empty((len(measures), len(labels)))
    for question, asking in zip(questions, groups(labels), strict=True):
        totals = _tried(conditions, question, measures, asking % members)
        for result, total in zip(results, totals, strict=True):
            result[asking] = total
    return list(results.reshape(-1, *shape))


def _tried(
    conditions: Sequence[CriteriaRange],
    question: list[int],
    measures: Sequence[Measure],
    members: Ints | slice,
) -> list[Floats]:
    """Try every cell of some members. The question has a criterion's number for each condition."""
    masks = (
        condition.met(nth)[
            condition.ranks[:, members if condition.ranks.shape[1] > 1 else slice(1)]
        ]
        for condition, nth in zip(conditions, question, strict=True)
    )
    met = reduce(np.logical_and, masks)
    return [
        combine.reduce(
            np.where(met, numbers[:, members if numbers.shape[1] > 1 else slice(1)], neutral)
        )
        for numbers, combine, neutral in measures
    ]


def _runs(conditions: Sequence[CriteriaRange], question: list[int]) -> list[list[range]]:
    return [condition.runs[nth] for condition, nth in zip(conditions, question, strict=True)]


def _boxes_pay(conditions: Sequence[CriteriaRange], questions: list[list[int]]) -> bool:
    cells = len(conditions[0].ranks)
    boxes = sum(math.prod(map(len, _runs(conditions, question))) for question in questions)
    longest = (max((len(run) for runs in c.runs for run in runs), default=1) for c in conditions)
    passes = math.prod(length.bit_length() for length in longest)
    boxed = passes * ((cells + boxes) * _COST_OF_SORTING + _COST_OF_A_PASS)
    return boxes > 0 and boxed < len(questions) * (cells * len(conditions) + _COST_OF_A_PASS)


def _boxed(
    conditions: Sequence[CriteriaRange], questions: list[list[int]], measures: Sequence[Measure]
) -> list[Floats]:
    """A cell is a point, whose coordinates are its ranks, and a question is some boxes."""
    owners, corners = [], []
    for owner, question in enumerate(questions):
        for box in product(*_runs(conditions, question)):
            owners.append(owner)
            corners += [end for side in box for end in (side.start, side.stop)]
    starts, stops = np.array(corners).reshape(len(owners), -1, 2).T
    points = np.array([condition.ranks[:, 0] for condition in conditions])
    flat = [m._replace(numbers=np.broadcast_to(m.numbers[:, 0], points[0].shape)) for m in measures]
    return totals_in(Boxes(starts, stops, np.array(owners)), points, flat, len(questions))
