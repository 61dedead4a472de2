"""Texts that are sought: plain, with wildcards, or regular expressions, as the document says.

With wildcards, `*` is any run of characters, `?` any one, and `~` takes the next as it is.
"""

import re
from contextlib import suppress
from functools import lru_cache

from sheetlife.formula.book import Matching
from sheetlife.formula.functions.entry import Context
from sheetlife.formula.obstacles import Obstacle
from sheetlife.messages import message

_USUAL = Matching()
_FLAGS = re.IGNORECASE | re.DOTALL
_MARKS = re.compile(r"~[*?~]|.", re.DOTALL)
_SIGNS = set("?*+.[]^$\\<>()|")
"""Calc takes a text for a regular expression if it has one of these."""
_ATOM = r"(?:[^\\?*+\[\](){}|^$]|\\[^\w\s<>]|\\[dDsSwW]|\[\^?(?:[\w .,](?:-\w)?)+\])"
_REPEAT = r"(?:[?*+]|\{\d\d?(?:,\d?\d?)?\})\??"
_FAMILIAR = re.compile(rf"(?:{_ATOM}(?:{_REPEAT})?|\((?!\?)|\)\??|[|^$])*")
"""What Python and Calc read alike. It repeats no group, so no search can take for ever."""
_MOST_REPEATS = 4


def matching_for(context: Context, text: str) -> Matching:
    """The options by which a text is sought: in Calc, the document's own."""
    own = context.book.matching._replace(minds_case=False)
    is_plain = own.whole_cell and not _SIGNS & set(text) and "~" not in text
    return _USUAL if own == _USUAL or is_plain or context.in_excel() else own


def is_pattern(context: Context, text: str) -> bool:
    """Whether a text may fit any other than itself."""
    matching = matching_for(context, text)
    return bool(text) and (not matching.whole_cell or _has_signs(matching, text))


def pattern(context: Context, text: str) -> re.Pattern[str]:
    """The regular expression that means the same, in either case."""
    matching = matching_for(context, text)
    if not _has_signs(matching, text):
        return re.compile(re.escape(text), _FLAGS)
    if matching.patterns != "wildcards":
        return _expression(text)
    if has_stray_tilde(context, text) and context.in_calc():
        raise stray_tilde(text)
    return _of_wildcards(text)


def has_stray_tilde(context: Context, text: str) -> bool:
    """Whether it has a `~` before no wildcard. Excel's SEARCH and lookups pass over that."""
    return "~" in _MARKS.findall(text) and matching_for(context, text).patterns == "wildcards"


def stray_tilde(text: str) -> Obstacle:
    """The obstacle for a `~` before no wildcard, where its meaning is not known."""
    return Obstacle("unsure", message("functions.stray_tilde", text=text))


def _has_signs(matching: Matching, text: str) -> bool:
    if matching.patterns == "wildcards":
        return "*" in text or "?" in text or "~" in text
    return matching.patterns != "none" and bool(_SIGNS & set(text)) and text not in _SIGNS - {"."}


def _expression(text: str) -> re.Pattern[str]:
    if len(re.findall(_REPEAT, text)) <= _MOST_REPEATS and _FAMILIAR.fullmatch(text):
        with suppress(re.error):
            if not (expression := re.compile(text, re.IGNORECASE)).match(""):
                return expression  # Calc passes over a fit that has no length
    raise Obstacle("unsure", message("functions.odd_expression", text=text))


@lru_cache(maxsize=1 << 10)
def _of_wildcards(text: str) -> re.Pattern[str]:
    runs = [""]
    for mark in _MARKS.findall(text):
        if mark == "*":
            runs.append("")
        elif mark != "~":
            runs[-1] += "." if mark == "?" else re.escape(mark[-1])
    # Atomic groups take the first fit of each inner run, so many stars cannot take for ever.
    inner = "".join(f"(?>.*?{run})" for run in runs[1:-1])
    ending = f".*{runs[-1]}" if len(runs) > 1 else ""
    return re.compile(runs[0] + inner + ending, _FLAGS)
