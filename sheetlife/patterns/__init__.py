"""Patterns in and out: every file format, lettering and pictures.

`__init__.pyi` lists the names, which are loaded on first use: a random soup needs few of them.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
