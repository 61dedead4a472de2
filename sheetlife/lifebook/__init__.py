"""Reads a Life workbook back, whether sheetlife built it or somebody did by hand."""

from sheetlife.lifebook.book import LifeBook, open_book
from sheetlife.lifebook.drawings import read_sheet

__all__ = ["LifeBook", "open_book", "read_sheet"]
