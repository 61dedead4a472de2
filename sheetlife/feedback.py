"""How the library speaks while it works, since it never prints: notices and progress."""

import logging
from collections.abc import Callable
from typing import TypeAlias

notices = logging.getLogger("sheetlife")
notices.addHandler(logging.NullHandler())

Progress: TypeAlias = Callable[[int, int], None]
"""Called now and then with the work done and the work in all."""


def no_progress(done: int, total: int) -> None:
    """The `Progress` of a caller who is not watching."""
