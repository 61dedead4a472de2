"""Functions that give arrays."""

import re

import pytest

from sheetlife.formula.addresses import parse_place
from sheetlife.formula.syntax.tree import ErrorValue
from sheetlife.formula.values import shown
from tests.support.calls import GIVE_ARRAYS, TABLE, beside_table, random_calls
from tests.support.examples import CALC, DIV0, NA, NUM, REFUSED, VALUE, examples

WINDOW = parse_place("J1:S10")[1]

CELLS = {"A1": 1.0, "B1": "b", "A2": 3.0, "A3": 1.0, "B3": "B", "C1": "=1/0"}

test_shapes = examples(
    CELLS,
    {
        "SEQUENCE(2,2,10,-1)": [[10, 9], [8, 7]],
        "SEQUENCE(,2.9)": [[1, 2]],
        "SEQUENCE(0)": CALC,
        "SEQUENCE(-1)": VALUE,
        "SEQUENCE(C1)": DIV0,
        "SEQUENCE({1,2})": REFUSED,
        "SEQUENCE(1000000,1000)": "too-large",
        "TRANSPOSE(A1:B1)": [[1], ["b"]],
        "TAKE(A:B,1)": [[1, "b"]],
        "TAKE({1,2;3,4},-9,-1)": [[2], [4]],
        "TAKE(A1:B3,0)": CALC,
        "ROW(TAKE(A1:B3,-1,1))": 3,
        "DROP({1,2;3,4},,1)": [[2], [4]],
        "DROP({1,2;3,4},-1,0)": [[1, 2]],
        "DROP(A1:B3,3)": CALC,
        "VSTACK({1,2},3,C1)": [[1, 2], [3, NA], [DIV0, NA]],
        "HSTACK({1;2},3)": [[1, 3], [2, NA]],
        "CHOOSEROWS({1;2;3},-1,{1,2.9})": [[3], [1], [2]],
        "CHOOSECOLS({1,2},0)": VALUE,
        "CHOOSECOLS({1,2},-3)": VALUE,
        "WRAPROWS({1,2,3},2)": [[1, 2], [3, NA]],
        'WRAPCOLS({1,2,3},2,"x")': [[1, 3], [2, "x"]],
        "WRAPROWS({1,2;3,4},2)": VALUE,
        "WRAPCOLS({1,2},0)": NUM,
        "EXPAND({1,2},2,,0)": [[1, 2], [0, 0]],
        "EXPAND({1,2},2,1)": VALUE,
    },
)

test_rows_kept_or_put_in_order = examples(
    CELLS,
    {
        "FILTER(A1:B3,A1:A3=1)": [[1, "b"], [1, "B"]],
        "FILTER({1,2,3},{1,0,1})": [[1, 3]],
        "FILTER(A1:A3,A1:A3>9)": CALC,
        'FILTER(A1:A3,A1:A3>9,"none")': "none",
        "FILTER(A1:A3,C1:C3)": DIV0,
        "FILTER(A1:A3,{1;1})": VALUE,
        "SUM(FILTER(B1:B3,{1;0;0}))": 0,
        "SORT(A1:B3,2,-1)": [[1, "b"], [1, "B"], [3, 0]],
        "SORT({1,1;2,0;1,2},{1,2},{1,-1})": [[1, 2], [1, 1], [2, 0]],
        "SORT({3,1,2},,,TRUE)": [[1, 2, 3]],
        "SORT(A1:A3,2)": VALUE,
        "SORT(A1:A3,1,0)": VALUE,
        'CONCAT(SORT({TRUE;"a";2}))': ("2aTRUE", "12a"),
        "UNIQUE(A1:B3)": [[1, "b"], [3, 0]],
        "UNIQUE(A1:A3,,TRUE)": 3,
        "UNIQUE({1,1},TRUE,TRUE)": CALC,
        'UNIQUE({1,"1",1},TRUE)': [[1, "1"]],
        "TOROW(A1:C2,3)": [[1, "b", 3]],
        "TOCOL({1,2;3,4},,TRUE)": [[1], [3], [2], [4]],
        "TOCOL(A1:A2,4)": VALUE,
    },
)


IRONCALCS_OWN = {
    "FREQUENCY": ".*A:A",  # it reads the formula's own results
    "SORTBY": r".*C[1-7]|.*,,|\((?:[^,]*,){3}[^,]*$",  # it wants the last direction
    "TEXTSPLIT": '.*(C[1-7]|"")',  # it takes an empty text for no delimiter
}


@pytest.mark.parametrize("name", sorted(GIVE_ARRAYS))
def test_seeded_calls_give_the_arrays_that_ironcalc_gives(name):
    """IronCalc has the functions that LibreOffice lacks. Its errors are not always Excel's."""
    model = pytest.importorskip("ironcalc").create("book", "en", "UTC", "en")
    for row, values in enumerate(TABLE, 1):
        for col, value in enumerate(values, 1):
            model.set_user_input(0, row, col, "'1" if value == "1" else shown(value))
    arrays = 0
    for call in random_calls(0, [name], 25):
        if (name.endswith("STACK") and "C7" in call) or call.endswith(",)"):
            continue  # IronCalc fails a whole stack for one error, and reads a missing size as 0
        if re.match(IRONCALCS_OWN.get(name, "$"), call.removeprefix(name)):
            continue
        model.set_user_input(0, *WINDOW.first, f"={call}")
        model.evaluate()
        theirs = [[model.get_cell_value(0, r, c) for c in WINDOW.cols] for r in WINDOW.rows]
        book = beside_table({str(WINDOW.first): f"#={call}"}, "excel")
        if book.failure("s", WINDOW.first):
            continue
        ours = book.area("s", WINDOW).tolist()
        assert as_seen(ours) == as_seen(theirs), call
        arrays += ours[0][0] is not None and not isinstance(ours[0][0], ErrorValue)
    assert arrays


def as_seen(rows):
    texts = ([f"{v:.12g}" if isinstance(v, float) else shown(v) for v in row] for row in rows)
    return [["error" if text.startswith("#") else text for text in row] for row in texts]
