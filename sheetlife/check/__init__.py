"""Checks Life workbooks: their structure, their values, and a proof of every formula."""

from sheetlife.check.batch import check_files, check_workbook, find_workbooks
from sheetlife.check.faults import Fault, Report
from sheetlife.check.marks import write_csv

__all__ = ["Fault", "Report", "check_files", "check_workbook", "find_workbooks", "write_csv"]
