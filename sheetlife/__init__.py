"""Conway's Game of Life as a live workbook."""

__version__ = "1.0.0"
