"""A census of what random soups leave on the plane, and a workbook of it.

`__init__.pyi` lists the names, which are loaded on first use: a worker needs no workbooks.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
