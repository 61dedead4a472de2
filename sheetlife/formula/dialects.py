"""The rules in which Excel and LibreOffice Calc differ, and which many functions share.

A difference in one function is not listed here: that function asks `in_excel` or `in_calc`.
"""

from dataclasses import dataclass, field, fields
from typing import Any


def _row(*, excel: bool, calc: bool) -> Any:
    return field(metadata={"excel": excel, "calc": calc})


@dataclass(frozen=True)
class Dialect:
    """One program's side of each difference.

    A function calls `ask_dialect` only once it has met a value on which the programs differ.
    So if nothing has asked, a calculation's values hold for both programs.
    """

    name: str

    logicals_are_numbers: bool = _row(excel=False, calc=True)
    """With TRUE in A1: `SUM(A1)` is 1, `A1&""` is "1", and `A1=1` and `ISNUMBER(A1)` are TRUE."""
    totals_read_given_text: bool = _row(excel=True, calc=False)
    """`SUM("1")` is 1, and not #VALUE!."""
    connectives_read_given_text: bool = _row(excel=True, calc=False)
    """`AND("TRUE",1)` reads the word and `OR("",0)` skips the text. Else both are #VALUE!."""
    numerals_are_conditions: bool = _row(excel=False, calc=True)
    """`IF("1",…)` takes the text as a number, and does not give #VALUE!."""
    zero_to_the_zero_is_one: bool = _row(excel=False, calc=True)
    """`0^0` is 1, and not #NUM!."""
    every_sum_drops_noise: bool = _row(excel=False, calc=True)
    """`(0.1+0.2-0.3)*1` is 0. Else only the last operation of a formula is rounded to 0."""
    compares_fifteen_digits: bool = _row(excel=True, calc=False)
    """Numbers are equal if their first 15 digits are. Else if they differ by under 2⁻⁴⁸."""
    choices_inherit_arrays: bool = _row(excel=False, calc=True)
    """IF inside SUMPRODUCT works on whole ranges, even if the formula is no array formula."""
    names_are_array_formulas: bool = _row(excel=True, calc=False)
    """A name defined as `A1:A3*2` is an array wherever it is used."""
    n_takes_the_corner: bool = _row(excel=True, calc=False)
    """`N(A1:A3)` and `T(A1:A3)` look at A1 alone, even inside SUMPRODUCT."""
    plus_reads_a_reference: bool = _row(excel=True, calc=False)
    """`+A1:A3` is values and no longer a reference, so a plain `SUM(+A1:A3)` takes one cell."""
    reads_loose_texts: bool = _row(excel=False, calc=True)
    """`"TRUE"+0`, `" 2024-01-10"+0` and `"2024-01-10T12:00"+0` are numbers, and not #VALUE!."""
    reads_more_dates: bool = _row(excel=True, calc=False)
    """`"2024/01/10"+0` and `"10 Jan 2024"+0` are dates. Else they depend on the region."""
    reads_fifteen_digits: bool = _row(excel=True, calc=False)
    """`"1234567890123456"+0` ends in 0."""
    spells_twenty_characters: bool = _row(excel=True, calc=False)
    """`1E+16&""` has all its zeros, and `1E+20&""` is 1E+20. Else they are 1E+016 and 1E+020."""
    sorting_skips_hyphens: bool = _row(excel=True, calc=False)
    """`"a-c">"ab"`, and the other marks of punctuation have another order too."""
    arguments_are_strict: bool = _row(excel=True, calc=False)
    """`EDATE(TRUE,1)`, `MROUND(-7,5)`, `BITAND(1.5,1)` and `SIN(1E+10)` are errors."""
    dates_begin_in_1900: bool = _row(excel=True, calc=False)
    """No date is before 1900, which has a 29 February, and `DATE(24,1,1)` is in 1924, not 2024."""
    criteria_read_cells: bool = _row(excel=True, calc=False)
    """`COUNTIF(A1,1)` counts the text "1.0". Else only `COUNTIF(A1,"1.0")` does."""
    criteria_may_be_errors: bool = _row(excel=True, calc=False)
    """`COUNTIF(A1:A3,NA())` counts the cells that hold #N/A, and is not #N/A itself."""
    texts_match_numbers: bool = _row(excel=False, calc=True)
    """With 17 in A1: `COUNTIF(A1,"1*")` and `MATCH("17",A1,0)` are 1."""
    searches_forgive_noise: bool = _row(excel=False, calc=True)
    """With 0.3 in A1, `MATCH(0.1+0.2,A1,0)` is 1, and not #N/A."""
    searches_halve_blindly: bool = _row(excel=True, calc=False)
    """MATCH in a range that is out of order gives what halving it leads to. Else it is refused."""
    odd_searches_are_known: bool = _row(excel=True, calc=False)
    """`XMATCH("a",A1:A3,-1)` may find a number, and `*` is no wildcard to a search in a sorted
    range. Calc has no one rule for such searches, so there they are refused."""


def _column(name: str) -> Dialect:
    return Dialect(name, *(row.metadata[name] for row in fields(Dialect)[1:]))


EXCEL, CALC = _column("excel"), _column("calc")
DIALECTS = {dialect.name: dialect for dialect in (EXCEL, CALC)}
