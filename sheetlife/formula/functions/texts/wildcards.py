"""Texts in which `*` is any run of characters, `?` any one, and `~` takes the next as it is."""

import re
from functools import lru_cache

from sheetlife.formula.obstacles import Obstacle
from sheetlife.messages import message

_MARKS = re.compile(r"~[*?~]|.", re.DOTALL)


def has_wildcards(text: str) -> bool:
    """Whether a text may match any other than itself."""
    return "*" in text or "?" in text or "~" in text


@lru_cache(maxsize=1 << 10)
def pattern(text: str) -> re.Pattern[str]:
    """The regular expression that means the same, in either case."""
    runs = [""]
    for mark in _MARKS.findall(text):
        if mark == "*":
            runs.append("")
        elif mark != "~":
            runs[-1] += "." if mark == "?" else re.escape(mark[-1])
    # Atomic groups take the first fit of each inner run, so many stars cannot take for ever.
    inner = "".join(f"(?>.*?{run})" for run in runs[1:-1])
    ending = f".*{runs[-1]}" if len(runs) > 1 else ""
    return re.compile(runs[0] + inner + ending, re.IGNORECASE | re.DOTALL)


def has_stray_tilde(text: str) -> bool:
    """Whether it has a `~` before no wildcard. Excel's SEARCH and lookups pass over that."""
    return "~" in _MARKS.findall(text)


def stray_tilde(text: str) -> Obstacle:
    """The obstacle for a `~` before no wildcard, where its meaning is not known."""
    return Obstacle("unsure", message("functions.stray_tilde", text=text))
