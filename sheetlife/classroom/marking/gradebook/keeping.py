"""Opens the gradebook or starts one, brings it up to date, and reads back what it then says."""

from collections.abc import Sequence
from pathlib import Path

from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.classroom.marking.gradebook import columns, entering, merging
from sheetlife.classroom.marking.gradebook.columns import (
    DEDUCTED,
    checked_columns,
    most_points,
    name_of_most,
)
from sheetlife.classroom.marking.gradebook.copies import Copy, as_text, contents_of
from sheetlife.classroom.marking.gradebook.entering import RowValues
from sheetlife.classroom.marking.gradebook.memory import checksums, remember
from sheetlife.classroom.marking.history import History
from sheetlife.classroom.marking.phrases import Translations, translation, translations
from sheetlife.feedback import notices
from sheetlife.files import guard
from sheetlife.formula.addresses import column_letters
from sheetlife.formula.limits import MAX_TEXT
from sheetlife.formula.syntax.tree import Value
from sheetlife.handins import HandIn
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES, wording


class OpenGradebook:
    """The gradebook that is to be at a path. Nothing on disk changes until `save`."""

    def __init__(
        self, path: Path, lesson: Lesson, files: Sequence[HandIn], lang: str | None, force: bool
    ) -> None:
        """`files` are its copies on disk. With no `lang`, it is theirs, or else the lesson's."""
        self._path, self._lesson = path, lesson
        copies = merging.unread_copies(files, lesson, path, force)
        self.lang = lang or (copies[0].memory.lang if copies else lesson.lang)
        self._editor, self._copy, base = merging.merged(copies, lesson, self.lang, path)
        self._memory, self._book = self._copy.memory, self._copy.book
        self._grades, self._rows = self._copy.grades, self._copy.rows
        if self._memory.lang != self.lang:
            notices.warning(message("marking.language_stays", path=path))
        old = next((copy for copy in copies if merging.is_at(copy.file, path)), None)
        self._loses_nothing = old is not None and (old is base or not old.is_edited)
        self._force = force
        self.history = History(lesson)
        for copy in merging.oldest_first(copies):
            self.history = self.history.with_added(copy.memory.hand_ins)

    @property
    def own_lang(self) -> str:
        """One that the teacher has worked in cannot change its language."""
        return self._memory.lang

    def enter_pupils(self, history: History) -> dict[int, list[Translations]]:
        """Gives each pupil's notes, with one more for each entry of the teacher's that stays."""
        memory, notes = self._memory, {}
        for pupil in self._lesson.assignments:
            number, best = pupil.number, history.best.get(pupil.number)
            notes[number] = history.notes(number)
            written = memory.written.setdefault("grades", {}).setdefault(str(number), {})
            if number not in self._rows:
                if number in memory.pupils and _is_same(best, self.history.best.get(number)):
                    continue  # the teacher has deleted the row, and nothing has come in since
                row = entering.add_row(self._editor, self._grades, pupil, self._rows.values())
                self._rows[number] = row
                written.clear()
            points = self._points(best)
            kept = self._enter(number, points, written)
            notes[number] += self._disagreements({it: points[it] for it in kept})
            notes[number] += [*self._texts_for_points(number), *self._clashes(number)]
            text = " ".join(translation(note, memory.lang) for note in notes[number])
            self._enter(number, {"notes": text[:MAX_TEXT] or None}, written)
        memory.hand_ins = history.hand_ins
        return notes

    def enter_list(self, its_columns: Sequence[str], lines: Sequence[Sequence[Value]]) -> None:
        """Unless the teacher has deleted the list."""
        table = columns.find(self._book, its_columns)
        if table:
            entries: list[RowValues] = [dict(zip(its_columns, it, strict=True)) for it in lines]
            written = self._memory.written.setdefault(its_columns[0], {})
            entering.enter_list(self._editor, table, entries, written)

    def save(self) -> dict[int, RowValues]:
        """Gives each pupil's row as it now stands, with the most points for paper by name."""
        memory, lesson = self._memory, self._lesson
        if lesson.seed is not None:
            memory.pupils |= checksums(lesson)
        self._editor.recalculate()
        book = self._editor.book()
        memory.lesson, memory.contents = lesson.without_secrets(), contents_of(book)
        remember(memory, self._editor, self._book)
        guard.require_writable(self._path, self._force, keep=True)  # it may have been opened since
        with guard.writing(self._path, self._loses_nothing or self._force, keep=True) as file:
            file.write(self._editor.saved())
        table = Copy(book, memory, lesson).grades
        most = {name_of_most(column): most_points(book, column) for column in table.cols}
        return {
            number: most | {column: table.value(row, column) for column in table.cols}
            for number, row in self._rows.items()
        }

    def _points(self, best: Assessment | None) -> RowValues:
        rubric = self._lesson.rubric
        entries: RowValues = dict.fromkeys(checked_columns(rubric))
        if best:
            unchecked = wording(self.own_lang, "marking")["statuses"]["unchecked"]
            for item in (item for item in rubric if not item.by_hand):
                points = item.points(best.level(item))
                entries[item.key] = unchecked if points is None else points
            entries[DEDUCTED] = -best.deducted(rubric) or None
        return entries

    def _enter(self, number: int, entries: RowValues, written: RowValues) -> list[str]:
        return entering.enter(self._editor, self._grades, self._rows[number], entries, written)

    def _disagreements(self, overruled: RowValues) -> list[Translations]:
        """A zero that was typed for an absent pupil must not hide the work that came late."""

        def note(lang: str) -> str:
            titles = {item.key: item.title(lang) for item in self._lesson.rubric}
            titles[DEDUCTED] = wording(lang, "marking")["gradebook"]["columns"][DEDUCTED]
            listed = ", ".join(f"{titles[column]} {points}" for column, points in ours.items())
            return str(message("notes.overruled", lang, points=listed))

        ours = {column: it for column, it in overruled.items() if isinstance(it, int)}
        return [{lang: note(lang) for lang in LANGUAGES}] if ours else []

    def _texts_for_points(self, number: int) -> list[Translations]:
        """Such as "ill", or "1.5" where a comma is wanted. They hold back the grade."""
        table, row = self._grades, self._rows[number]
        keys = (DEDUCTED, *(item.key for item in self._lesson.rubric))
        cells = [table.cell(row, key) for key in keys if key in table.cols]
        unchecked = wording(self.own_lang, "marking")["statuses"]["unchecked"]
        return [
            translations(message("notes.no_number", column=column_letters(cell.col), text=text))
            for cell in cells
            if isinstance(text := table.typed(cell), str) and text != unchecked
        ]

    def _clashes(self, number: int) -> list[Translations]:
        """What another copy has in a cell of this row, until the teacher types there again."""
        notes = []
        for clash in (it for it in self._memory.clashes if it["place"].startswith(f"{number} ")):
            place = clash["place"]
            if as_text(self._copy.entries.get(place)) == clash["kept"]:
                column = column_letters(self._copy.slots[place].cell.col)
                notes.append(translations(message("notes.clash", column=column, **clash)))
        return notes


def _is_same(one: Assessment | None, other: Assessment | None) -> bool:
    return (one and (one.digest, one.levels)) == (other and (other.digest, other.levels))
