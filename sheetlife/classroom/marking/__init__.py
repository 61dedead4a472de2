"""Marks the workbooks that come back.

`marks` serves `sheetlife check`, with a mark for each file. `lesson` serves `sheetlife mark`: it
ties files to pupils (`sorting`), gives points (`assessing`), and writes the `gradebook` and the
`slips`.
"""
