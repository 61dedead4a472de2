"""Spreadsheet formulas: their tree, their spellings and their values. It knows nothing of Life."""
