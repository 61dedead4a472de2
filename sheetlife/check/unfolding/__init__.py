"""Rewrites any formula as a *local* one, which names the cells that it reads and no others.

Names, LET and LAMBDA are written out; ROW, OFFSET and INDIRECT become plain references; and an
array formula becomes the fill that it amounts to. Discovery and proof then need know only of
relative references, and two cells with one formula and the same surroundings are sure to agree.
"""

from sheetlife.check.unfolding.book import Unfolded
from sheetlife.check.unfolding.reads import Needs, Read

__all__ = ["Needs", "Read", "Unfolded"]
