"""Marks the workbooks that come back.

`marks` serves `sheetlife check`, with a mark for each file. `lesson` serves `sheetlife mark`: it
takes the work from the `inbox`, ties files to their `owners`, gives points (`assessing`), adds them
to the `history` of hand-ins, and from that writes the `gradebook` and the `slips`.
"""
