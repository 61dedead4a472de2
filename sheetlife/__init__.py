"""Conway's Game of Life as a live workbook.

What `__all__` lists is the public API, and stays as it is from release to release. The modules
behind it are loaded on first use, so that `sheetlife --help` need not wait for numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.0.0"

_HOMES = {
    "advance": ["Advance", "advance_workbook"],
    "build": ["build_workbook"],
    "errors": ["InputError", "LimitError", "OutputError", "SheetlifeError"],
    "life": ["Colony", "Rule", "Universe"],
    "life.game": ["Game", "run"],
    "patterns": ["place", "save", "save_strip"],
}

__all__ = sorted(name for names in _HOMES.values() for name in names)

if TYPE_CHECKING:
    from sheetlife.advance import advance_workbook as advance_workbook
    from sheetlife.build import build_workbook as build_workbook
    from sheetlife.life import Colony as Colony
    from sheetlife.life import Universe as Universe
    from sheetlife.life.game import Game as Game
    from sheetlife.life.game import run as run
    from sheetlife.patterns import place as place
    from sheetlife.patterns import save as save
    from sheetlife.patterns import save_strip as save_strip
else:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
