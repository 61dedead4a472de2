"""The regional settings that a user may name: how numbers, dates and formats are written."""

import re
from dataclasses import dataclass
from typing import Literal

_CLOCK = r"(?P<time> \d[\d: APMapm]*)?"
_DATE_PARTS = {"D": r"(?P<day>\d\d?)", "M": r"(?P<month>\d\d?)", "Y": r"(?P<year>\d{4}|[0-2]\d)"}
"""The century of a year from 30 on is a setting of its own."""


@dataclass(frozen=True)
class Region:
    """The settings of one country, as Windows and LibreOffice have them."""

    language: str
    decimal: str
    thousands: str
    date_order: Literal["MDY", "DMY"]
    date_mark: str
    currency: str
    letters_in_excel: str = "ymdhms"
    """Those of a format code, for the year, month, day, hour, minute and second."""
    letters_in_calc: str = "ymdhms"
    code_page: str = "cp1252"
    """Of CHAR and CODE, in Excel."""

    def in_english(self, text: str) -> str | None:
        """A date or a number, as it is written everywhere; None if it is not plainly one here."""
        date = re.escape(self.date_mark).join(_DATE_PARTS[part] for part in self.date_order)
        if found := re.fullmatch(date + _CLOCK, text.strip(), re.ASCII):
            if int(found["month"]) > 12:  # Excel may then try another order
                return None
            year = found["year"].rjust(3, "0").rjust(4, "2")
            return f"{year}-{found['month']}-{found['day']}{found['time'] or ''}"
        point, gap, sign = map(re.escape, (self.decimal, self.thousands, self.currency))
        digits = rf"(?P<digits>(?:[1-9]\d{{0,2}}(?:{gap}\d{{3}})+|\d+)(?:{point}\d+)?)"
        money = f"{sign}{digits}" if self.language == "en" else f"{digits} ?{sign}"
        for form in (f"{digits}(?P<percent>%?)", f"{money}(?P<percent>)"):
            if found := re.fullmatch(f"(?P<minus>-?){form}", text.strip(), re.ASCII):
                plain = found["digits"].replace(self.thousands, "").replace(self.decimal, ".")
                return found["minus"] + plain + found["percent"]
        return None


ENGLISH = Region("en", ".", ",", "MDY", "/", "$")

REGIONS = {
    "en-US": ENGLISH,
    "en-GB": Region("en", ".", ",", "DMY", "/", "£"),
    "de-DE": Region("de", ",", ".", "DMY", ".", "€", "jmthms", "jmthms"),
    "ru-RU": Region("ru", ",", "\N{NO-BREAK SPACE}", "DMY", ".", "₽", "гмдчмс", code_page="cp1251"),
}
