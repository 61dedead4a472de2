"""Random calls of every function, with ordinary and odd arguments, for comparing programs."""

import random
import re
from functools import cache

from openpyxl import Workbook
from openpyxl.worksheet.formula import ArrayFormula

from tests.support.computing import calculation, changes
from tests.support.effort import IS_EXHAUSTIVE

TABLE = [
    [3, "pear", 1, 1, "ant", 9],
    [-1.5, "Apple", "1", 2, "bee", 7],
    [0, "apple", True, 2, "Cat", 7],
    [None, "a*", None, 5, "dog", 4],
    [3, "жизнь", '=""', 7.5, "eel", 0],
    [12, None, "b", 10, "ёж", -2],
    [2.5, "fig tree", "=1/0", 45351, "як", -9],
]
"""Columns A to F: numbers, texts, anything, rising numbers, rising texts and falling numbers."""
FIRST_ROW, COLUMN = 11, 8
"""Of the formulas."""

ODD = 'A4 C2 C3 C5 C6 C7 TRUE FALSE "2" "x" "" NA() _'

SORTS = {
    "number": "0 1 2 3 7 -1 -2 -7 0.5 2.5 -2.5 2.675 0.1 1234.5678 100 A1 A2 A7 1E-5 1/3",
    "small": "0 1 1 2 2 3 4 -1 1.9 9",
    "place": "1 1 2 2 3 -1 -2 0 9 1.9",
    "bits": "0 1 5 12 255 1023 2^47 2^48 -1 2.5",
    "text": '"banana" "a" "an" "A" "Жизнь" "_a__b_" "n?n" "b*n" "~*" B2 B4 B7 12.5 A2 1/3 "12"',
    "numeral": '"12" "_1.5e2_" "50%" "2024-02-29" "2023-02-29" "12:30" "2:05_PM" "(5)" "1,234.5" '
    '"15-Jan-2024" "2024-01-05_06:00" "25:00:30" "x1" 7',
    "code": "10 32 65 97.9 126 256 -1",
    "date": '61 365 36585 45351 45322.75 45657.5 45000.0423 2958465 0 1 60 -1 D7 "2024-01-31"',
    "year": "1900 1999 2000 2023 2024 9999 24 99 -1 2024.9",
    "month": "1 2 12 13 0 -1 -14 31 60 2.9",
    "week": "1 2 3 11 12 16 17 0 4",
    "truth": "TRUE FALSE 1 0",
    "value": 'A1 A4 B1 C1 C2 C3 C5 C7 1 0 -2.5 "a" "" TRUE',
    "key": '3 2 7 0 6 -5 99 2.5 "apple" "a*" "?ig*" "a~*" "cat" "zebra" "ЁЖ" "1" "" A4 C7',
    "numbers": "A1:A7 D1:D7 F1:F7 A1:B7 C1:C6 C1:C7 A4:A4 B1:B3 A:A {1,5;3,2} 4 -2 A1 B1 C3",
    "line": "A1:A7 B1:B7 C1:C7 D1:D7 E1:E7 F1:F7",
    "sums": "A1:A7 D1:D7 F1:F7 C1:C7",
    "rising": "D1:D7 D1:D7 E1:E7 D:D {1;3;5}",
    "table": "A1:F7 B1:D7 C1:F7",
    "sorted": "D1:F7 E1:F7",
    "wide": 'A1:F3 {3,2,"apple";4,5,6}',
    "criterion": '3 0 1 2 "3" "1" ">2" "<=2.5" "<>3" "<>1" "=7" "" "=" "<>" "apple" "<>apple" "a*" '
    '"*e" "?" "a~*" "<>*e*" ">b" "<=cat" ">2024-01-01" TRUE "true" A4 B2 C7',
    "side": "0 0 -1 1 2",
    "way": "1 -1",
    "sign": "1 -1 1 -1 0",
    "array": 'A1:B3 D1:F7 D1:D7 F1:F7 B1:B3 D1:F1 {1,2;1,2;3,4} {"b";"a";"B"} A1:A7 5',
    "square": "D1:D2 {1,2;3,4} {1,2} F1:F2 A3:A4 A1:B2",
    "test": 'D1:D7>2 A1:A7 B1:B7="apple" D1:D7>1E9 C1:C7',
    "pair": "D1:E7 F1:F7",
    "corner": "A1 C3 B2:C3 A1:A3",
    "address": '"A1" "$B$2" "data!D3" "d7" "nothing" "A0"',
}
"""The arguments of each sort, with `_` for a space."""

_SINGLE = {"number", "small", "place", "bits", "text", "numeral", "code", "date", "year", "month"}

CALLS = {
    "ABS SIGN INT EVEN ODD SQRT EXP LN LOG10 SIN COS TAN ISEVEN ISODD": "number",
    "ROUND ROUNDUP ROUNDDOWN": "number small",
    "TRUNC": "number [small]",
    "LOG": "number [number]",
    "MOD QUOTIENT MROUND POWER": "number number",
    "PI TRUE FALSE NA": "",
    "BITAND BITOR BITXOR": "bits bits",
    "BITLSHIFT BITRSHIFT": "bits place",
    "SUM SUMSQ PRODUCT COUNT COUNTA AVERAGE AVERAGEA MIN MAX MEDIAN": "numbers [numbers] [value]",
    "AND OR XOR": "numbers [truth]",
    "LARGE SMALL": "numbers place",
    "SUMPRODUCT": "sums [sums]",
    "COUNTBLANK ROWS COLUMNS": "line",
    "COUNTIF": "line criterion",
    "COUNTIFS": "line criterion line criterion",
    "SUMIF AVERAGEIF": "line criterion [sums]",
    "SUMIFS AVERAGEIFS MINIFS MAXIFS": "sums line criterion",
    "MATCH": "key line 0 | key rising [1] | key F1:F7 -1",
    "VLOOKUP": "key table place FALSE | key sorted place",
    "HLOOKUP": "key wide place 0",
    "LOOKUP": "key sorted | key D1:D7 line",
    "INDEX": "table small small",
    "LEN TRIM UPPER LOWER CODE": "text",
    "LEFT RIGHT": "text [small]",
    "MID": "text small small",
    "EXACT": "text text",
    "FIND SEARCH": "text text [small]",
    "SUBSTITUTE": "text text text [small]",
    "REPT": "text small",
    "CONCATENATE": "text value",
    "CONCAT": "line [value]",
    "TEXTJOIN": "text truth line [value]",
    "CHAR": "code",
    "VALUE": "numeral",
    "DATE": "year month month",
    "YEAR MONTH DAY HOUR MINUTE SECOND": "date",
    "WEEKDAY": "date [week]",
    "EDATE EOMONTH": "date month",
    "TIME": "month month month",
    "N T TYPE NOT ISBLANK ISNUMBER ISTEXT ISNONTEXT ISLOGICAL": "value",
    "ISERROR ISERR ISNA ISREF": "value",
    "ISFORMULA": "C5 | C1",
    "IF": "value value [value]",
    "IFS": "truth value truth value",
    "IFERROR IFNA": "value value",
    "SWITCH": "small small value [value]",
    "CHOOSE": "small value value",
    "ROW COLUMN": "corner",
    "ADDRESS": "place place [small] [truth]",
    "INDIRECT": "address",
    "OFFSET": "C3 place place 1 1",
    "XMATCH": "key line [side] [way] | key D1:D7 sign 2 | key F1:F7 sign -2",
    "XLOOKUP": "key line line [value] [side] [way]",
    "LET": "_xlpm.x value _xlpm.x&_xlpm.x",
}
"""The sorts of each function's arguments. Those in brackets may be left off."""

ARRAY_CALLS = {
    "TRANSPOSE": "array",
    "MMULT": "square square",
    "SEQUENCE": "small [small] [number] [number]",
    "FILTER": "pair test [value]",
    "SORT": "array [place] [sign] [truth]",
    "UNIQUE": "array [truth] [truth]",
    "TAKE DROP": "array place [place]",
    "HSTACK VSTACK": "array array [value]",
    "CHOOSEROWS CHOOSECOLS": "array place [place]",
    "TOCOL TOROW": "table [small] [truth]",
    "WRAPROWS WRAPCOLS": "line small [value]",
    "EXPAND": "array 9 [small] [value]",
}

FORMS = {name: forms for names, forms in (CALLS | ARRAY_CALLS).items() for name in names.split()}
GIVE_ARRAYS = {name for names in ARRAY_CALLS for name in names.split()}

_PREFIXED = re.compile(
    r"\b(?=(?:BIT\w+|CONCAT|TEXTJOIN|M..IFS|IFS|IFNA|SWITCH|XOR|ISFORMULA|XMATCH|XLOOKUP|LET"
    r"|SEQUENCE|UNIQUE|(FILTER|SORT))\()"
)


def random_call(rng, name):
    arguments = []
    for sort in rng.choice(FORMS[name].split("|")).split():
        if sort.startswith("[") and rng.random() < 0.4:
            break
        sort = sort.strip("[]")
        pool = ODD if sort in _SINGLE and rng.random() < 0.15 else SORTS.get(sort)
        arguments.append(rng.choice(pool.split()).replace("_", " ").strip() if pool else sort)
    return f"{name}({','.join(arguments)})" if arguments != [""] else random_call(rng, name)


def random_calls(seed, names, each):
    """So many calls of each function, less those that come twice."""
    rng = random.Random(seed)
    return list(dict.fromkeys(random_call(rng, name) for name in names for _ in range(each)))


NOT_IN_25_2 = {"CHOOSECOLS", "CHOOSEROWS", "DROP", "EXPAND", "HSTACK", "TAKE", "TOCOL", "TOROW"}
NOT_IN_25_2 |= {"VSTACK", "WRAPCOLS", "WRAPROWS"}
IN_LIBREOFFICE = sorted(FORMS.keys() - NOT_IN_25_2)

ODDITIES = {
    r"LARGE\(.*,1\.9\)": "7.4 rounds the place down, and 25.2 up",
    r"MATCH\(.*\{": "7.4 finds a text among an array's numbers, and 25.2.3 misses the last one",
    r"SEQUENCE\(.*1234": "its rounding noise is another, which shows once it is made a text",
    r'HLOOKUP\("[^"]*[*?].*\{': "it takes no wildcards in an array",
    r"DATE\(,": "it wants a year",
    r"FILTER\(.*,A1:A7": "it drops the rows whose test is negative",
    r"FILTER\(.*>1E9,": "it gives no value in the place of an empty result here",
    r'(SORT|UNIQUE)\(5|SORT\(.*(C2|"2")': "it takes no lone value, and no text as a place",
    r"X(MATCH|LOOKUP)\((A4|.*[ABC]1:[ABC]7.*,-?1\b)": "it takes some empty cells for 0",
    r'IS(EVEN|ODD)\((C2|"2"|A4)': "it reads no text and no empty cell",
    r"TYPE\((C3|C5|C7|TRUE)": "it has a type for a cell with a formula, and none for a logical",
    r'SWITCH\(.*(C2|"2"|C7|NA)': "it reads a text as a number, and passes over an error",
    r"POWER\(.*1234": "what underflows is an error",
}
"""Calls for which LibreOffice departs from its own manual, or from one version to the next."""


def calls_for_libreoffice():
    """The last tells whether it has the functions of version 24.8."""
    calls = random_calls(0, IN_LIBREOFFICE, 200 if IS_EXHAUSTIVE else 20)
    return [*(call for call in calls if not re.match("|".join(ODDITIES), call)), "XMATCH(1,{1})"]


def beside_table(cells, dialect):
    """A calculation in memory, of some cells and of the table three times over."""
    return _of_table(dialect).changed(list(changes(cells)))


@cache
def _of_table(dialect):
    cells = {
        f"{col}{row}": float(value) if type(value) is int else value
        for row, values in enumerate(TABLE * 3, 1)
        for col, value in zip("ABCDEF", values, strict=True)
    }
    return calculation(cells, dialect=dialect)


def as_one_value(call):
    """An array becomes the text of its shape and elements."""
    if call.partition("(")[0] not in GIVE_ARRAYS:
        return call
    return f'ROWS({call})&":"&TEXTJOIN("|",FALSE,IF(ISERROR({call}),"error",{call}))'


def write_calls(path, calls):
    book = Workbook()
    sheet = book.active
    sheet.title = "data"
    for row in TABLE:
        sheet.append(row)
    for row, call in enumerate(calls, FIRST_ROW):
        one, cell = as_one_value(call), sheet.cell(row, COLUMN)
        formula = "=" + _PREFIXED.sub(lambda m: "_xlfn." + "_xlws." * bool(m[1]), one)
        cell.value = formula if one == call else ArrayFormula(cell.coordinate, formula)
    book.save(path)
