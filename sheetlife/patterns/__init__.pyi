from .placing import place, place_to_run, sketch
from .saving import require_savable, require_size_savable, save, save_strip

__all__ = [
    "place",
    "place_to_run",
    "require_savable",
    "require_size_savable",
    "save",
    "save_strip",
    "sketch",
]
