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

ODD = 'A4 A4 C2 C3 C5 C6 C7 TRUE FALSE "2" "x" "" NA() _ 0.1*3*10 0.3/0.1 1.9999999 -1E-9'
"""Empty cells, texts, logicals, errors, an argument left out, and nearly whole numbers."""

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
    "step": "1 2 5 0.1 0.05 0.5 -1 -2 0 1/3",
    "share": "0 0.25 0.5 0.1 0.9 0.75 1 1/3 0.999 1E-6 -0.1 1.5",
    "count": "0 1 2 3 5 10 12 20 52 170 171 -1 4.9",
    "base": "2 8 10 16 36 1 37",
    "whole": "0 1 5 -1 -5 100 255 511 512 -512 -513 65535 12.7",
    "digits": '"101" "FF" "ff" "7" 1010 11 "1111111111" "FFFFFFFFFF" "Z" "12" "-1" "1.5" 2',
    "day": "45351 45350 45322 45291 45292 45382 45473 45657 44985 45716 43890 45000.75 36585 61 0",
    "days": "0 1 2 5 10 -1 -7 30 365 -400 2.9",
    "unit": '"Y" "M" "D" "MD" "YM" "YD" "y" "md" "Q"',
    "basis": "0 0 1 1 2 3 4 5 -1",
    "weeks": "1 2 11 12 15 17 21 3",
    "weekend": '1 2 7 11 17 8 "0000011" "1010100" "0000000" "1111111"',
    "holidays": "D7 D1:D7 {45352,45353,45355} A1:A7 45292 B1:B3",
    "rate": "0 0.05 0.1 0.01/12 0.075/12 0.5 2 -0.1 -1 -2 1E-9",
    "periods": "1 2 5 10 12 36 360 0 -3 2.5",
    "period": "1 1 2 3 5 6 11 0 1.5",
    "money": "0 100 -100 1000 -1000 250000 -37.5 -1500",
    "cost": "1000 2400 100 100 50 0 -5",
    "flows": "{-100,30,40,50} {-70,12,15,18,21,26} {100,-60,-60} {-1,3,-2.1} {-100,10,10} "
    "F1:F7 A1:A7 D1:D7 C1:C7",
    "dates": "{45000,45100,45400,45800} {45000,45030.5,46000} {45100,45000,45400} D1:D7",
    "total": "1 2 3 4 5 6 7 8 9 9 10 11 101 103 109 12 0",
    "aggregate": "1 2 3 4 5 6 7 8 9 10 11 12 13 20",
    "placed": "14 15 16 17 18 19",
    "options": "0 1 2 3 4 5 6 7 8",
    "amount": "0 1 -1 12 0.5 -0.004 2.675 1234.5678 -1234567.891 1/3 0.07 999.995 1E+11 1E-7",
    "format": '"0" "0.00" "#,##0" "#,##0.00" "0%" "0.0%" "000" "#.##" "#" "0.0#" "?0.0?" '
    '"0.00E+00" "$#,##0.00" "0.0,," "00-00" "0;(0)" "0.0;-0.0;-" "+0;-0;0" "General" "@" "" '
    '"0_""kg""" "[Red]0" "[>=100]0;0.00" "#,###" ".00" "0;;" "0;0;0;@@" "[$€-409]0" '
    '"(000)_000-0000"',
    "instant": "45351 45322.75 45657.9999 45000.0423 0.5 0.25 1.75 61 0 36585.000011574 -1 D7",
    "calendar": '"yyyy-mm-dd" "dd.mm.yyyy" "d/m/yy" "mmm_d,_yyyy" "mmmm" "ddd" "dddd" "mmmmm" "m" '
    '"hh:mm" "h:mm:ss" "h:mm_AM/PM" "mm:ss" "[h]:mm" "[mm]:ss" "yyyy-mm-dd_hh:mm" "ss.00" '
    '"YYYYMMDD" "hh:mm_dd/mm" "mmm-yy" "h"',
    "phrase": '"ann_o\'neil-LEE" "2nd_ёж" "a,b;c" "1.234,5" "1,234.5" "_1_000_" "12%" '
    '"a"&CHAR(9) B7',
    "mark": '"." "," "_" ";" "a"',
    "address": '"A1" "$B$2" "data!D3" "d7" "nothing" "A0"',
}
"""The arguments of each sort, with `_` for a space."""

_RANGES = {"numbers", "line", "sums", "rising", "table", "sorted", "wide", "array", "square"}
_RANGES |= {"test", "pair", "corner", "holidays", "flows", "dates"}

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
    "COUNTBLANK": "line",
    "ROWS COLUMNS": "line | array",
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
    "ASIN ACOS ATAN DEGREES RADIANS": "number",
    "ATAN2": "number number",
    "CEILING FLOOR": "number step",
    "CEILING.MATH FLOOR.MATH": "number [step] [truth]",
    "CEILING.PRECISE FLOOR.PRECISE ISO.CEILING": "number [step]",
    "GCD LCM": "count count [count] | numbers [count]",
    "FACT": "count",
    "COMBIN PERMUT": "count count",
    "BASE": "whole base [count]",
    "DECIMAL": "digits base",
    "DEC2BIN DEC2HEX": "whole [count]",
    "BIN2DEC HEX2DEC": "digits",
    "MINA MAXA MODE MODE.SNGL AVEDEV DEVSQ GEOMEAN HARMEAN": "numbers [numbers] [value]",
    "STDEV STDEV.S STDEV.P STDEVP STDEVA STDEVPA SKEW SKEW.P": "numbers [numbers] [value]",
    "VAR VAR.S VAR.P VARP VARA VARPA KURT": "numbers [numbers] [value]",
    "RANK RANK.EQ RANK.AVG": "key line [truth] | small sums [truth]",
    "PERCENTILE PERCENTILE.INC PERCENTILE.EXC": "numbers share",
    "QUARTILE QUARTILE.INC QUARTILE.EXC": "numbers small",
    "CORREL PEARSON RSQ SLOPE INTERCEPT STEYX": "sums sums | numbers numbers",
    "COVAR COVARIANCE.S COVARIANCE.P": "sums sums | numbers numbers",
    "FORECAST FORECAST.LINEAR": "number sums sums",
    "NORM.DIST NORMDIST": "number number step truth",
    "NORM.INV NORMINV": "share number step",
    "NORM.S.DIST": "number truth",
    "NORMSDIST": "number",
    "NORM.S.INV NORMSINV": "share",
    "BINOM.DIST BINOMDIST": "small count share truth",
    "SUBTOTAL": "total line [line]",
    "AGGREGATE": "aggregate options line [line] | placed options line small"
    " | placed 6 D1:D7/A1:A7 1",
    "PMT PV FV": "rate periods money [money] [truth]",
    "IPMT PPMT": "rate period periods money [money] [truth]",
    "CUMIPMT CUMPRINC": "rate periods cost period period 0 | 0.01 36 cost period period truth",
    "HYPERLINK": "text [value]",
    "NPER": "rate money money [money] [truth]",
    "RATE": "periods money money [money] [truth] [rate]",
    "NPV": "rate flows [value]",
    "IRR": "flows [rate]",
    "XNPV": "rate flows dates",
    "XIRR": "flows dates [rate]",
    "SLN": "cost cost periods",
    "SYD": "cost cost periods period",
    "DDB DB": "cost cost periods period [small]",
    "DATEVALUE TIMEVALUE": "numeral",
    "DAYS": "day day",
    "DAYS360": "day day [truth]",
    "DATEDIF": "day day unit",
    "YEARFRAC": "day day [basis]",
    "WEEKNUM": "day [weeks]",
    "ISOWEEKNUM": "day",
    "WORKDAY": "day days [holidays]",
    "WORKDAY.INTL": "day days [weekend] [holidays]",
    "NETWORKDAYS": "day day [holidays]",
    "NETWORKDAYS.INTL": "day day [weekend] [holidays]",
    "TEXT": "amount format | instant calendar",
    "FIXED": "amount [place] [truth]",
    "PROPER CLEAN UNICODE": "phrase | text",
    "UNICHAR": "code | whole",
    "REPLACE": "text small small text",
    "NUMBERVALUE": 'phrase "," "." | phrase "." "," | numeral [mark] [mark]',
    "TEXTBEFORE TEXTAFTER": "phrase mark [place] [truth] [truth] [value]",
    "ERROR.TYPE": "value",
    "FORMULATEXT": "C5 | C1 | C7",
    "LET": "_xlpm.x value _xlpm.x&_xlpm.x",
}
"""The sorts of each function's arguments. Those in brackets may be left off."""

ARRAY_CALLS = {
    "TRANSPOSE": "array",
    "MMULT": "square square",
    "SEQUENCE": "small [small] [number] [number]",
    "FILTER": "pair test [value]",
    "SORT": "array [place] [sign] [truth]",
    "SORTBY": "pair line [sign] | line line sign line [sign]",
    "FREQUENCY": "numbers numbers",
    "MODE.MULT": "numbers [numbers]",
    "TEXTSPLIT": "phrase mark [mark] [truth]",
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
    r"(?<![\w.])(?!ERROR|ISO\.|\w+\.INTL)(?=(?:BIT\w+|CONCAT|TEXT[JBAS]\w+|M..IFS|IFS|IFNA|SWITCH|XOR"
    r"|ISFORMULA|XMATCH|XLOOKUP|LET|SEQUENCE|UNIQUE|SORTBY|BASE|DECIMAL|DAYS|ISOWEEKNUM|UNIC\w+"
    r"|NUMBERVALUE|FORMULATEXT|AGGREGATE|[A-Z]+\.[A-Z.]+|(FILTER|SORT))\()"
)
"""Where a file writes `_xlfn.` before a function."""


def random_call(rng, name):
    arguments = []
    for sort in rng.choice(FORMS[name].split("|")).split():
        if sort.startswith("[") and rng.random() < 0.4:
            break
        sort = sort.strip("[]")
        pool = ODD if sort in SORTS.keys() - _RANGES and rng.random() < 0.15 else SORTS.get(sort)
        arguments.append(rng.choice(pool.split()).replace("_", " ").strip() if pool else sort)
    return f"{name}({','.join(arguments)})" if arguments != [""] else random_call(rng, name)


def random_calls(seed, names, each):
    """So many calls of each function, less those that come twice."""
    rng = random.Random(seed)
    return list(dict.fromkeys(random_call(rng, name) for name in names for _ in range(each)))


NOT_IN_25_2 = {"CHOOSECOLS", "CHOOSEROWS", "DROP", "EXPAND", "HSTACK", "TAKE", "TOCOL", "TOROW"}
NOT_IN_25_2 |= {"VSTACK", "WRAPCOLS", "WRAPROWS", "TEXTAFTER", "TEXTBEFORE", "TEXTSPLIT"}
IN_LIBREOFFICE = sorted(FORMS.keys() - NOT_IN_25_2)
SINCE_24_8 = {"FILTER", "LET", "SEQUENCE", "SORT", "SORTBY", "UNIQUE", "XLOOKUP", "XMATCH"}
CHANGED_SINCE_7_4 = re.compile(r"LARGE\(.*,(1\.9+|-1E-9)\)|MATCH\(.*\{")
"""25.2 rounds LARGE's place up, and 25.2.3 misses an array's last number. We follow 7.4."""


def calls_for_libreoffice(seed=0):
    """The last tells whether it has the functions of version 24.8."""
    return [*random_calls(seed, IN_LIBREOFFICE, 500 if IS_EXHAUSTIVE else 12), "XMATCH(1,{1})"]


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
    return f'IFERROR(ROWS({call}),1)&":"&TEXTJOIN("|",FALSE,IF(ISERROR({call}),"error",{call}))'


def write_calls(path, calls):
    book = Workbook()
    sheet = book.active
    sheet.title = "data"
    for row in TABLE:
        sheet.append(row)
    for row, call in enumerate(calls, FIRST_ROW):
        one, cell = as_one_value(call), sheet.cell(row, COLUMN)
        formula = "=" + _PREFIXED.sub(lambda m: "_xlfn." + "_xlws." * bool(m[1]), one)
        cell.number_format = "0.0"  # or LibreOffice saves some numbers as dates
        cell.value = formula if one == call else ArrayFormula(cell.coordinate, formula)
    book.save(path)
