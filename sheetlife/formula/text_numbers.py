"""A number for each text, so that arrays of texts are compared and sorted as numbers.

All workbooks share one table, since an array does not know whose it is. A workbook holds a
`Lease`, and a text is forgotten once every lease that was alive when it was last used has ended.
"""

import threading
from itertools import count, takewhile
from weakref import WeakSet

_clock = count(1)
"""Gives the times and the texts' numbers, so a number never comes to mean another text."""
_texts = {0: ""}
_numbers: dict[str, int] = {}
_last_used: dict[str, int] = {}
"""In the order of use."""
_leases: WeakSet["Lease"] = WeakSet()
_lock = threading.Lock()


class Lease:
    """While it lives, the texts that are numbered after its making keep their numbers."""

    def __init__(self) -> None:
        with _lock:
            self.since = next(_clock)
            _leases.add(self)
            _forget_texts_before(min(lease.since for lease in _leases))


def number_of(text: str) -> int:
    """The same number for the same text. That of the empty text is 0."""
    if not text:
        return 0
    with _lock:
        _last_used.pop(text, None)
        now = _last_used[text] = next(_clock)
        if text not in _numbers:
            _numbers[text], _texts[now] = now, str(text)  # a subclass must not reach other books
        return _numbers[text]


def text_of(number: int) -> str:
    """The text that `number_of` gave this number."""
    return _texts[number]


def _forget_texts_before(time: int) -> None:
    for text in list(takewhile(lambda text: _last_used[text] < time, _last_used)):
        del _texts[_numbers.pop(text)], _last_used[text]
