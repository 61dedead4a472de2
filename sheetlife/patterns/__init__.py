"""Patterns in and out: every file format, the library, lettering and pictures."""

from sheetlife.patterns.placing import place
from sheetlife.patterns.saving import require_savable, save

__all__ = ["place", "require_savable", "save"]
