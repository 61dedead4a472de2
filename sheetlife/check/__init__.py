"""Checks Life workbooks: finds the game, proves every formula, and tells the cause of a fault."""

from sheetlife.check.checking import (
    Options,
    check_book,
    check_workbook,
    find_start,
    require_valid_options,
)
from sheetlife.check.csv_table import write_csv
from sheetlife.check.report import Fault, Report, Step

__all__ = [
    "Fault",
    "Options",
    "Report",
    "Step",
    "check_book",
    "check_workbook",
    "find_start",
    "require_valid_options",
    "write_csv",
]
