"""Patterns in and out: every file format, the library, lettering and pictures."""

from sheetlife.patterns.library import Figure, figures, find_figure
from sheetlife.patterns.placing import place
from sheetlife.patterns.saving import require_savable, save, save_strip

__all__ = ["Figure", "figures", "find_figure", "place", "require_savable", "save", "save_strip"]
