"""Finds still lifes, oscillators and spaceships.

A figure is a `Problem` whose last generation is tied to its first. One formula for a whole box is
hard, but a small or a symmetric box is easy. So `plans` lists *families* of easier problems, each a
symmetry with a ladder of ever larger boxes. They take `turns`, on growing budgets, beside the one
formula that can prove that there is no figure. A turn is spent on `solving`, or on `guesses`.
"""

from sheetlife.search.figures.searching import search_figure

__all__ = ["search_figure"]
