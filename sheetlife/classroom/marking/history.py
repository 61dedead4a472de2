"""All that a class has ever handed in. Points, notes and "Other files" are read from it anew."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import Self

from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.classroom.marking.phrases import Translations, called, joined, translations
from sheetlife.messages import message


@dataclass(frozen=True)
class History:
    """Hand-ins in the order in which they first came. One that comes again is there once."""

    lesson: Lesson
    hand_ins: Sequence[Assessment] = ()

    def with_added(self, files: Sequence[Assessment]) -> Self:
        """Nothing is ever taken out, but for the solved books that stood in for real work."""
        known, rubric = list(self.hand_ins), self.lesson.rubric
        if _has_real_work(known):
            files = [each for each in files if not each.is_stand_in]
        if _has_real_work(files):
            known = [each for each in known if not each.is_stand_in]
        for file in files:
            place = next((at for at, old in enumerate(known) if _is_again(old, file)), None)
            if place is None:
                known.append(file)
            elif not known[place].levels or file.merit(rubric) >= known[place].merit(rubric):
                known[place] = file
        return replace(self, hand_ins=known)

    @cached_property
    def best(self) -> dict[int, Assessment]:
        """The file that counts for each pupil who is not absent. Of equals, it is the last."""
        best = {}
        for number in (pupil.number for pupil in self.lesson.assignments):
            disputed = [Assessment(it.file, it.name, number) for it in self._disputed(number)]
            if files := [*disputed, *self._own(number)] or self._no_workbooks(number):
                best[number] = max(reversed(files), key=lambda it: it.merit(self.lesson.rubric))
        return best

    @cached_property
    def left_over(self) -> list[Assessment]:
        """What counts for nobody. A book that came again under its pupil's name is not here."""
        counted = {it.digest for it in self.hand_ins if it.number and it.levels and it.digest}
        return [
            each
            for each in self.hand_ins
            if not each.is_workbook or (each.number is None and each.digest not in counted)
        ]

    def notes(self, number: int) -> list[Translations]:
        """For the teacher, on all that came in for one pupil."""
        notes = [*self._own_notes(number), *map(self._dispute, self._disputed(number))]
        return [note for at, note in enumerate(notes) if note not in notes[:at]]

    def _own(self, number: int) -> list[Assessment]:
        return [
            it for it in self.hand_ins if it.number == number and it.is_workbook and not it.sender
        ]

    def _no_workbooks(self, number: int) -> list[Assessment]:
        return [it for it in self.hand_ins if it.number == number and not it.is_workbook]

    def _disputed(self, number: int) -> list[Assessment]:
        """This pupil's books that came under another's name, and the other way round."""
        return [it for it in self.hand_ins if it.sender and number in (it.number, it.sender)]

    def _own_notes(self, number: int) -> Iterator[Translations]:
        best, rubric = self.best.get(number), self.lesson.rubric
        if best is None:
            return
        if not best.is_workbook:
            yield translations(message("notes.only_other_file", file=best.name))
            return
        yield from best.notes
        if best.is_untouched:
            yield translations(message("notes.untouched"))
        for other in (each for each in self._own(number) if each is not best):
            key = "notes.also/scored" if other.is_checked else "notes.also"
            note = translations(message(key, file=other.name, points=other.merit(rubric)[0]))
            yield joined(note, *(it for it in other.notes if it not in best.notes))

    def _dispute(self, file: Assessment) -> Translations:
        """The same words for both rows. Who sent what, and why, is for the teacher to find out."""
        pupils = {it.number: called(it, self.lesson.assignments) for it in self.lesson.assignments}
        owner, sender = (pupils.get(number or 0, number) for number in (file.number, file.sender))
        return translations(message("notes.disputed", file=file.name, owner=owner, sender=sender))


def _has_real_work(files: Iterable[Assessment]) -> bool:
    return any(each.is_workbook and not each.is_stand_in for each in files)


def _is_again(old: Assessment, new: Assessment) -> bool:
    """Whether two hand-ins are one: the same content, which has come for the same pupils."""
    has_same_name = PurePosixPath(old.name).name == PurePosixPath(new.name).name
    if not (old.digest and new.digest):  # it is no workbook, or 1.1.0 remembered it
        if old.levels:
            return has_same_name and (old.number, old.levels) == (new.number, new.levels)
        return old.name == new.name and not old.digest
    is_same = (old.digest, old.number, old.sender) == (new.digest, new.number, new.sender)
    return is_same and (old.number is not None or has_same_name)
