"""A lesson for a class: worksheets, a guide, exercise books, and the marking of those."""

from sheetlife.classroom.class_list import read_class_list
from sheetlife.classroom.handout import Handout, write_handout
from sheetlife.classroom.marking import Mark, mark_files, write_marks
from sheetlife.classroom.typesetting import copy_handout_templates

__all__ = [
    "Handout",
    "Mark",
    "copy_handout_templates",
    "mark_files",
    "read_class_list",
    "write_handout",
    "write_marks",
]
