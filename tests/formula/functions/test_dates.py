"""Functions of dates and times."""

from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.computing import computed
from tests.support.examples import NA, NUM, REFUSED, VALUE, examples

test_dates = examples(
    {},
    {
        "DATE(2024,2,29)": 45351,
        "DATE(2023,14,0)": 45322,
        "DATE(2024.9,-10,1)": 44958,
        "DATE(-1,1,1)": NUM,
        "EDATE(45322.7,1.9)": 45351,
        "EDATE(45351,-12)": 44985,
        "EDATE(45351,)": (NA, REFUSED),
        'EOMONTH("2024-01-05",1)': 45351,
        "WEEKDAY(45351,{1,2,3,11,14,17})": [[5, 4, 3, 4, 1, 5]],
        "WEEKDAY(45351,4)": NUM,
        "TIME(25,-60,0)": 0,
        "TIME(0,0,-1)": NUM,
        'HOUR("2:05 PM")&":"&MINUTE(0.6)&":"&SECOND(TIME(1,2,63))': "14:24:3",
        "DATE(24,1,1)": (8767, 45292),
        "DATE(1900,2,29)": (60, 61),
        "DATE(10000,1,1)": (NUM, 2958466),
        'YEAR(0)&"-"&MONTH(0)&"-"&DAY(0)': ("1900-1-0", "1899-12-30"),
        "DAY({1,59,60,61})": ([[1, 28, 29, 1]], [[31, 27, 28, 1]]),
        "YEAR(-1)": (NUM, 1899),
        "HOUR(-0.25)": (NUM, 18),
        "EOMONTH(TRUE,0)": (VALUE, 1),
        "TIME(1.5,0,0)*24": (1, 1.5),
        "MINUTE(59.9/86400)": (1, 0),
    },
)

test_dates_from_1904 = examples(
    {},
    {
        "DATE(1904,1,1)": 0,
        'YEAR(0)&"-"&MONTH(59)&"-"&DAY(59)': "1904-2-29",
        '"2024-02-29"+0': 45351 - 1462,
        "WEEKDAY(0)": 6,
        "DATE(1903,12,31)": (NUM, -1),
    },
    dates_from_1904=True,
)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.dates(date(1900, 3, 1)))
def test_a_date_and_its_serial_number_lead_to_each_other(day):
    serial = (day - date(1899, 12, 30)).days
    parts = f'DATE({day.year},{day.month},{day.day}),"{day}"+0,YEAR(A1),MONTH(A1),DAY(A1)'
    assert computed(f"HSTACK({parts},WEEKDAY(A1,2))", {"A1": float(serial)}) == [
        [serial, serial, day.year, day.month, day.day, day.isoweekday()]
    ]
