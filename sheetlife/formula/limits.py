"""The limits of the evaluator, which `docs/limits.md` states."""

MAX_TEXT = 32_767
"""Characters in a text, as in Excel. A longer result is an error value."""

MAX_RANGE = 50_000_000
"""Cells that one formula may read or hold in an array, and that a user may ask for, at once."""

MAX_SPILL = 5_000_000
"""Cells that one dynamic array may spill over."""

MAX_RESIZINGS = 200
"""Times that dynamic arrays may change each other's size before they settle."""

MAX_DEPTH = 2_000
"""Calls of a LAMBDA, one inside another."""

MAX_CALLS = 200_000
"""Calls of a LAMBDA, one after another, in one formula. MAP and its kin count as one."""

MAX_DEEP_CALLS = 25_000
"""Of those, the calls that are inside eight others or more: a recursion that branches."""

MAX_STEPS = 32_767
"""Steps of iteration in one recalculation, as in Excel."""

MAX_SWEEPS = 100_000
"""Steps of iteration in all the recalculations that are asked for at once."""
