"""Conway's Game of Life as a live workbook.

`__init__.pyi` lists the public API, which stays as it is from release to release. The modules
behind it are loaded on first use, so that `sheetlife --help` need not wait for numpy.
"""

import lazy_loader

__version__ = "1.2.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
