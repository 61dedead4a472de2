"""Workbooks in .xlsx and .ods: one model to write, and readers. It knows nothing of Life."""
