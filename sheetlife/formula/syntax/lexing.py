"""Cuts a formula's text into tokens, in the syntax of .xlsx or of .ods."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sheetlife.errors import InputError
from sheetlife.formula.addresses import MAX_COLS, MAX_ROWS, column_number

MAX_LENGTH = 8192

TEXT = r'"(?:[^"]|"")*+"'
NUMBER = r"(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:E[+-]?[0-9]++)?"


class FormulaSyntaxError(InputError):
    """Text that is no formula, or one of a kind that is not supported."""


class SemicolonError(FormulaSyntaxError):
    """A semicolon out of place: most often between arguments, as many regions write them."""


class Token(NamedTuple):
    """The least part of a formula that means something."""

    kind: str
    """A group's name in the syntax's pattern; for punctuation, what .ods would write."""
    match: re.Match[str]
    after_space: bool


@dataclass(frozen=True, eq=False)
class Syntax:
    """The patterns in which the formulas of one file format differ from another's."""

    reference: str
    """One corner, with the groups `sheet`, `col` and `row`. A whole column has no row."""
    broken_reference: str
    name_owner: str
    ignored: str
    punctuation: Mapping[str, str]
    spaces_intersect: bool
    table: str = r"(?!)(?P<table_name>)(?P<specifier>)"
    """A reference to a table, with what is in its brackets."""
    namesakes: tuple[str, ...] = ()
    """Functions that are not Excel's of the same name. Their names get `.ODF` at the end."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        kinds = {
            "space": self.ignored,
            "text": TEXT,
            "broken": self.broken_reference,
            "error": r"#(?:NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A|SPILL!|CALC!)",
            "table": self.table,
            "reference": self.reference,
            "function": rf"(?P<callee>{_WORD})\s*\(",
            "name": rf"(?:{self.name_owner})?(?P<word>{_WORD})",
            "number": NUMBER,
            "mark": r"<>|<=|>=|.",
        }
        either = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
        return re.compile(either, re.IGNORECASE | re.DOTALL)


_WORD = r"(?:[^\W\d]|\\)[\w.\\]*+"
_QUOTED = r"'(?:[^']|'')++'"
_COL, _ROW = r"\$?(?a:[A-Z]){1,3}", r"\$?[0-9]{1,7}"
_FILE = r"\[[1-9][0-9]*\]"
_END = r"(?![\w.(!$\[])"
_IN_BRACKETS = r"'.|[^\[\]']"

XLSX = Syntax(
    reference=(
        rf"(?:(?P<sheet>{_QUOTED}|{_FILE}[\w.]++|(?:(?!{_COL}{_ROW}:)[\w.]++:)?[\w.]++)!)?"
        # A cell, or either half of `A:C` or of `1:3`.
        rf"(?={_COL}{_ROW}{_END}|{_COL}:{_COL}{_END}|{_ROW}:{_ROW}{_END}"
        rf"|(?<=[A-Z]:){_COL}{_END}|(?<=[0-9]:){_ROW}{_END})"
        rf"(?P<col>{_COL})?(?P<row>{_ROW})?"
    ),
    broken_reference=rf"(?:{_QUOTED}|[\w.]++)!#REF!|#REF!{_COL}{_ROW}(?::{_COL}{_ROW})?",
    name_owner=rf"\[0\]!|(?P<owner>{_QUOTED}|{_FILE}[\w.]*+|[\w.]++)!",
    ignored=r"\s+",
    punctuation={",": ";", ";": "|", "|": "?", "~": "?", "!": "?"},
    spaces_intersect=True,
    table=(
        rf"(?P<table_name>{_WORD})"
        rf"\[(?P<specifier>(?:{_IN_BRACKETS}|\[(?:{_IN_BRACKETS})*+\])*+)\]"
    ),
)

ODS = Syntax(
    reference=(
        rf"(?<=[\[:])(?P<sheet>(?:{_QUOTED}#)?\$?(?:{_QUOTED}|[^\[\]. #$':]++))?\."
        rf"(?=[$\w])(?P<col>{_COL})?(?P<row>{_ROW})?(?=[:\]])"
    ),
    broken_reference=r"(?<=\[)[^\[\]]*#REF![^\[\]]*",
    name_owner=rf"\$\$|(?P<owner>\$?{_QUOTED}|\$\w++)\.(?:\$\$)?",
    ignored=r"[\s\[\]]+",
    punctuation={"!": " "},
    spaces_intersect=False,
    namesakes=("CEILING", "FLOOR"),
)


def tokens(text: str, syntax: Syntax) -> Iterator[Token]:
    """The tokens of a formula. It never fails: bad text is left for the parser to refuse."""
    after_space = False
    for match in syntax.pattern.finditer(text):
        kind = match.lastgroup or ""
        if kind == "mark":
            kind = syntax.punctuation.get(match[0], match[0])
        elif kind == "reference" and not _on_the_sheet(match["col"], match["row"]):
            kind = "beyond"
        if kind != "space":
            yield Token(kind, match, after_space)
        after_space = kind == "space"


def _on_the_sheet(col: str | None, row: str | None) -> bool:
    across = col is None or column_number(col.lstrip("$")) <= MAX_COLS
    return across and (row is None or 1 <= int(row.lstrip("$")) <= MAX_ROWS)
