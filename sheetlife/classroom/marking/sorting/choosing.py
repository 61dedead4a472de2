"""Picks the file that counts for each pupil, and tells the teacher of the others."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from sheetlife.classroom.folder import SavedLesson
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.classroom.marking.phrases import Translations, called, translations
from sheetlife.messages import message


def best_files(
    lesson: SavedLesson,
    workbooks: Sequence[Assessment],
    others: Sequence[Assessment],
    earlier: Mapping[int, Assessment],
) -> dict[int, Assessment]:
    """By the number of each pupil who has handed anything in.

    An `earlier` file competes with the new ones, unless it is one of them. A solved book that
    stood in for the work is forgotten once there is some.
    """
    if not all(each.is_stand_in for each in workbooks):
        earlier = {number: old for number, old in earlier.items() if not old.is_stand_in}
    # Each download may land on one path, so the path alone does not make it the same file.
    again = {(each.number, each.file) for each in (*workbooks, *others)}
    best = {}
    for number in (pupil.number for pupil in lesson.assignments):
        own = [each for each in workbooks if each.number == number]
        old = earlier.get(number)
        if old and (number, old.file) not in again and not any(map(old.is_like, own)):
            own.insert(0, old)
        if own:
            best[number] = _best_of(own, lesson)
        elif sign := next(_signs_of_work(number, workbooks, others), None):
            best[number] = sign
    return best


def left_over(
    workbooks: Sequence[Assessment], others: Sequence[Assessment], earlier: Sequence[Assessment]
) -> list[Assessment]:
    """What counts for nobody. An `earlier` file stays until it is gone, or is given again."""
    given = {_on_disk(each.file) for each in (*workbooks, *others)}
    waiting = [old for old in earlier if _on_disk(old.file) not in (None, *given)]
    return [*waiting, *(each for each in workbooks if each.number is None), *others]


def teachers_notes(
    lesson: SavedLesson, best: Mapping[int, Assessment], workbooks: Sequence[Assessment]
) -> dict[int, list[Translations]]:
    """Each pupil's own, and a word on who else handed in the pupil's book."""
    pupils = {each.number: each for each in lesson.assignments}
    notes = {number: [*best[number].notes] if number in best else [] for number in pupils}
    for copy in (*best.values(), *workbooks):
        if copy.copied_from in notes and copy.number in pupils:
            borrower = called(pupils[copy.number], lesson.assignments)
            note = translations(message("notes.lent", borrower=borrower, file=copy.name))
            if note not in notes[copy.copied_from]:
                notes[copy.copied_from].append(note)
    return notes


def _on_disk(file: str) -> str | None:
    """The file itself, or the zip that holds it."""
    paths = Path(file), *Path(file).parents
    return next(map(os.path.realpath, filter(os.path.isfile, paths)), None)


def _signs_of_work(
    number: int, workbooks: Sequence[Assessment], others: Sequence[Assessment]
) -> Iterator[Assessment]:
    """Of a pupil with no workbook, who should not be called absent all the same."""
    for file in others:
        if file.number == number:
            yield replace(
                file, notes=[translations(message("notes.only_other_file", file=file.name))]
            )
    have_their_own = {each.number for each in workbooks if each.levels}
    for copy in workbooks:  # a classmate who needs no copy may only have sent it on
        if copy.copied_from == number and copy.number in have_their_own:
            yield Assessment(copy.file, copy.name, number)


def _best_of(files: Sequence[Assessment], lesson: SavedLesson) -> Assessment:
    """Of equals the last, and with a note on the others."""
    rubric = lesson.rubric
    best = max(reversed(files), key=lambda each: each.merit(rubric))
    others = [each for each in files if each is not best]
    notes = []
    if checked := [each.name for each in others if each.is_checked]:
        notes.append(translations(message("notes.best", file=best.name, others=_listed(checked))))
    if unchecked := [each.name for each in others if not each.is_checked]:
        notes.append(translations(message("notes.others_unchecked", others=_listed(unchecked))))
    return replace(best, notes=[*best.notes, *(it for it in notes if it not in best.notes)])


def _listed(names: Iterable[str]) -> str:
    return ", ".join(list(dict.fromkeys(names))[:5])
