"""A lesson for a class: worksheets, a guide, exercise books, and the marking of those.

`__init__.pyi` lists the API. It is loaded on first use, so that marking need not load the rest.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
