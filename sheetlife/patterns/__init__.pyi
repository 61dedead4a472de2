from .library import Figure, figures, find_figure
from .placing import place
from .saving import require_savable, save, save_strip

__all__ = ["Figure", "figures", "find_figure", "place", "require_savable", "save", "save_strip"]
