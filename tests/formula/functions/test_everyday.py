"""Functions of everyday workbooks, where LibreOffice's random calls do not tell Excel's answer."""

import pytest

from sheetlife.formula.addresses import Cell
from sheetlife.formula.regions import REGIONS
from sheetlife.formula.surroundings import Surroundings
from tests.support.computing import at, calculation, same
from tests.support.examples import DIV0, NA, NUM, REFUSED, VALUE, examples

CELLS = {"A1": 3.0, "A2": 1.0, "A3": 3.0, "A4": 1.0, "A5": "x", "B1": "=1/0", "C1": "a" * 256}

test_numbers_that_are_nearly_whole = examples(
    CELLS,
    {
        "DATE(2023.9999999,3,1)": (45352, 44986),
        "DATE(2023.9999995,3,1)": (REFUSED, 44986),
        "DATE(2024,-0.0000001,1)": 45261,
        "DATE(2024,3,-0.0000001)": 45351,
        "ROUND(TIME(2,0,0.9999999)*86400,3)": 7201,
        "DATE(9999,13,-1)": (NUM, 2958464),
        "MROUND(6.05,0.1)": 6,
        "ROUND(MROUND(7.05,0.1),9)": 7.1,
        "INT(987654321098765.9)": 987654321098765,
        "ODD(0.1*3*10)": (5, 3),
        "CEILING(0.1*3*10,1)": 3,
        "LARGE({1,2,2,3,5},1.5)": (3, 5),
        "BITLSHIFT(5,0.3/0.1)": (20, 40),
        "DEC2HEX(255,0.3/0.1)": REFUSED,
    },
)

test_texts_and_errors = examples(
    CELLS,
    {
        '"ß"="ss"': (True, False),
        '"їжак"="ЇЖАК"': True,
        '"їжак"<"як"': REFUSED,
        '"№ 1"<"№ 2"': True,
        '"a"+NA()': (VALUE, NA),
        'SWITCH(1,"1",1,2)': (2, 1),
        "SWITCH(Z1,0,1)": (1, NA),
        "ISEVEN(Z1)": (True, VALUE),
        'MATCH(REPT("a",256),C1,0)': (VALUE, 1),
        'VLOOKUP(REPT("a",256),C1:C2,1,0)=1': (VALUE, False),
        'SUM(B1,"x")': (DIV0, REFUSED),
        "MOD(A5,0)": (VALUE, REFUSED),
        "AGGREGATE(NA(),7,A1:A4)": (NA, REFUSED),
        "WORKDAY.INTL(1,-400)": (NUM, REFUSED),
        "ERROR.TYPE(SQRT(-1))": (6, REFUSED),
        "ROUND({1,2,3},{1,2})": ([[1, 2, NA]], REFUSED),
    },
)

test_statistics = examples(
    CELLS,
    {
        "MODE(A1:A5)": (3, 1),
        "MODE(1,2)": (NA, VALUE),
        "MODE.MULT(A1:A5)": [[3], [1]],
        "RANK(2,A1:A5)": (NA, REFUSED),
        "RANK.AVG(1,A1:A5)": 3.5,
        "FREQUENCY(A1:A5,{2;0})": [[2], [0], [2]],
        "STDEV(0.1,0.1,0.1)": 0,
        "GEOMEAN(0,1)": (NUM, 0),
        "CORREL(A1:A3,A1:A4)": (NA, VALUE),
        "AGGREGATE(14,6,A1:A4/(A1:A4<2),1)": 1,
        "AGGREGATE(9,6,A1:B5)": 8,
        "SUBTOTAL(9,A1:B5)": DIV0,
    },
)

test_dates_and_money = examples(
    CELLS,
    {
        "WEEKNUM(DATE(2024,12,31))": (53, 1),
        "DAYS(45000.9,44999.95)=1": (True, False),
        "DAYS360(DATE(2024,2,29),DATE(2025,2,28))": 358,
        'DATEDIF(Z1,45000,"Y")': 123,
        "WORKDAY(DATE(2024,3,7),2,DATE(2024,3,8))=DATE(2024,3,12)": True,
        "WORKDAY(DATE(9999,12,31),1)": (NUM, REFUSED),
        "ROUND(PMT(0.06/12,360,200000),2)": -1199.1,
        "ROUND(IRR({-100,110}),9)": 0.1,
        "IRR({1,2})": NUM,
        "RATE(10,-1200,2000)": REFUSED,
    },
)

test_formats = examples(
    CELLS,
    {
        'TEXT(2.675,"0.00")': "2.68",
        'TEXT(12,"#.#")': ("12.", "12"),
        'TEXT(TRUE,"0")': ("TRUE", "1"),
        'TEXT(45351.75,"dddd, d mmmm yyyy h:mm AM/PM")': "Thursday, 29 February 2024 6:00 PM",
        'TEXT(1.5,"[h]:mm")': "36:00",
        'TEXT(0.99999999,"hh:mm")': ("00:00", REFUSED),
        'TEXT(45351,"ДД.ММ.ГГГГ")': REFUSED,
        'TEXT(45351,"TT.MM.JJJJ")': REFUSED,
        'TEXT(45351,"[$-419]mmmm")': REFUSED,
        'TEXT(1234.5,"0,00")': REFUSED,
        'TEXT(1234.5,"# ##0")': REFUSED,
        'TEXT(0.5,"# ?/?")': REFUSED,
        'TEXTAFTER("a-b-c","-",-1)': "c",
        'TEXTSPLIT("a,b;c",",",";")': [["a", "b"], ["c", NA]],
    },
)


@pytest.mark.parametrize(
    ("region", "formula", "in_excel", "in_calc"),
    [
        ("ru-RU", '"01.12.2008"+0', 39783, 39783),
        ("en-GB", '"01/12/2008"+0', 39783, 39783),
        ("en-US", '"01/12/2008"+0', 39459, 39459),
        ("en-US", '"$1,234"+0', 1234, 1234),
        ("en-US", '"1/2/45"+0', REFUSED, REFUSED),
        ("ru-RU", '"1,5"*2&""', "3", "3"),
        ("ru-RU", '"1.5"+0', REFUSED, REFUSED),
        ("de-DE", '"1.234,5"+0', 1234.5, 1234.5),
        ("de-DE", '1.5&""', "1,5", "1,5"),
        ("ru-RU", 'TRUE&""', REFUSED, "1"),
        ("ru-RU", 'COUNTIF(A1:A4,">1,5")', 2, 2),
        ("ru-RU", 'TEXT(39783,"ДД.ММ.ГГГГ")', "01.12.2008", REFUSED),
        ("ru-RU", 'TEXT(39783,"DD.MM.YYYY")', REFUSED, "01.12.2008"),
        ("de-DE", 'TEXT(39783,"TTTT, TT.MM.JJ")', "Montag, 01.12.08", "Montag, 01.12.08"),
        ("de-DE", 'TEXT(1234.5,"#.##0,00")', "1.234,50", "1.234,50"),
        ("ru-RU", 'TEXT(1234.5,"0.00")', REFUSED, REFUSED),
        ("ru-RU", "CHAR(192)", "А", REFUSED),
        ("de-DE", "FIXED(1234.5)", "1.234,50", "1.234,50"),
    ],
)
def test_a_named_region_says_how_texts_and_formats_are_read(region, formula, in_excel, in_calc):
    for dialect, expected in (("excel", in_excel), ("calc", in_calc)):
        book = calculation({**CELLS, "F1": f"={formula}"}, dialect=dialect)
        book = book.in_surroundings(Surroundings(region=REGIONS[region]))
        assert same(REFUSED if book.failure("s", Cell(1, 6)) else at(book, "F1"), expected)
