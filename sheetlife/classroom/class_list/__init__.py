"""Reads a class list as teachers keep one: typed, pasted, saved as CSV, or in a workbook.

`rows` turns any of those into a table. `reading` finds the names where they are plain, by the
signs in `lines`, and otherwise has a question, which the teacher answers with an option.
"""

from sheetlife.classroom.class_list.reading import (
    MAX_PUPILS,
    ClassList,
    open_class_list,
    parse_class_list,
    read_class_list,
    tidy_name,
)

__all__ = [
    "MAX_PUPILS",
    "ClassList",
    "open_class_list",
    "parse_class_list",
    "read_class_list",
    "tidy_name",
]
