"""Opens the gradebook or starts one, brings it up to date, and reads back what it then says."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path

from sheetlife.classroom.folder import SavedLesson
from sheetlife.classroom.marking.assessing.assessment import Assessment
from sheetlife.classroom.marking.gradebook import columns, entering
from sheetlife.classroom.marking.gradebook.blank import blank_gradebook
from sheetlife.classroom.marking.gradebook.columns import (
    DEDUCTED,
    NamedColumns,
    checked_columns,
    most_points,
    name_of_most,
)
from sheetlife.classroom.marking.gradebook.entering import RowValues
from sheetlife.classroom.marking.gradebook.memory import Memory, checksums, recall, remember
from sheetlife.classroom.marking.phrases import Translations, translation, translations
from sheetlife.errors import InputError, OutputError
from sheetlife.feedback import notices
from sheetlife.files import guard, read_bytes
from sheetlife.formula.addresses import column_letters
from sheetlife.formula.book import Book
from sheetlife.formula.syntax.tree import Value
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES, wording
from sheetlife.workbook.edit import MAX_BYTES, Editor
from sheetlife.workbook.write import xlsx
from sheetlife.workbook.write.package import write_package

_OUTCOME = ("number", "pupil", "variant", "status", "total", "out_of", "grade", "comment", "notes")


class OpenGradebook:
    """The gradebook at a path. Nothing on disk changes until `save`."""

    def __init__(self, path: Path, lesson: SavedLesson, lang: str | None, force: bool) -> None:
        """With no `lang`, it is the old gradebook's, or else the lesson's."""
        self._path, self._lesson, self._force = path, lesson, force
        editor, memory = self._old() or (None, None)
        self._is_continued = memory is not None
        self.lang = lang or (memory.lang if memory else lesson.lang)
        if editor is None or memory is None or editor.is_sealed:  # nothing is lost by a new one
            best, strays = (memory.best, memory.strays) if memory else ({}, [])
            editor, memory = self._blank(), Memory.fresh(lesson, self.lang)
            memory.best, memory.strays = best, strays
        elif memory.lang != self.lang:
            notices.warning(message("marking.language_stays", path=path))
        self._editor, self._memory, self._book = editor, memory, editor.book()
        self._grades = self._grades_in(self._book)
        self._rows = entering.rows_of_pupils(self._grades, lesson.assignments)

    @property
    def earlier(self) -> Mapping[int, Assessment]:
        """Each pupil's best file so far, by the pupil's number."""
        return self._memory.best

    @property
    def earlier_strays(self) -> Sequence[Assessment]:
        """The files that counted for nobody."""
        return self._memory.strays

    @property
    def own_lang(self) -> str:
        """One that the teacher has worked in cannot change its language."""
        return self._memory.lang

    def enter_pupils(
        self, best: Mapping[int, Assessment], notes: Mapping[int, Sequence[Translations]]
    ) -> dict[int, list[Translations]]:
        """Gives each pupil's notes, with one more for each entry of the teacher's that stays."""
        memory, all_notes = self._memory, {}
        for pupil in self._lesson.assignments:
            number = pupil.number
            all_notes[number] = [*notes.get(number, ())]
            written = memory.written.setdefault("grades", {}).setdefault(str(number), {})
            if number not in self._rows:
                if number in memory.pupils and _is_same(best.get(number), memory.best.get(number)):
                    continue  # the teacher has deleted the row, and nothing has come in since
                row = entering.add_row(self._editor, self._grades, pupil, self._rows.values())
                self._rows[number] = row
                written.clear()
            points = self._points(best.get(number))
            kept = self._enter(number, points, written)
            all_notes[number] += self._disagreements({it: points[it] for it in kept})
            all_notes[number] += self._texts_for_points(number)
            text = " ".join(translation(note, memory.lang) for note in all_notes[number])
            self._enter(number, {"notes": text or None}, written)
        memory.pupils, memory.best = checksums(self._lesson), dict(best)
        return all_notes

    def enter_list(self, its_columns: Sequence[str], lines: Sequence[Sequence[Value]]) -> None:
        """Unless the teacher has deleted the list."""
        table = columns.find(self._book, its_columns)
        if table:
            entries: list[RowValues] = [dict(zip(its_columns, it, strict=True)) for it in lines]
            written = self._memory.written.setdefault(its_columns[0], {})
            entering.enter_list(self._editor, table, entries, written)

    def save(self, strays: Sequence[Assessment]) -> dict[int, RowValues]:
        """Gives each pupil's row as it now stands, with the most points for paper by name."""
        self._memory.strays = list(strays)
        remember(self._memory, self._editor, self._book)
        self._editor.recalculate()
        with guard.writing(self._path, self._force or self._is_continued, keep=True) as file:
            file.write(self._editor.saved())
        book = self._editor.book()
        table = self._grades_in(book)
        most = {name_of_most(column): most_points(book, column) for column in table.cols}
        return {
            number: most | {column: table.value(row, column) for column in table.cols}
            for number, row in self._rows.items()
        }

    def _old(self) -> tuple[Editor, Memory] | None:
        """None if there is none, or none to go on with. The guard then keeps a copy."""
        if not self._path.exists():
            return None
        other = self._path.with_suffix(".ods")  # which Calc offers when it is asked to save
        if other.exists() and other.stat().st_mtime > self._path.stat().st_mtime:
            notices.warning(message("marking.saved_as_ods", path=other, wanted=self._path.name))
        try:
            editor = Editor(read_bytes(self._path, limit=MAX_BYTES), str(self._path))
            book = editor.book()
            memory = recall(book)
            if memory and not memory.is_of(self._lesson):
                if self._force:
                    return None
                raise OutputError(message("marking.other_gradebook", path=self._path))
            if memory and entering.rows_of_pupils(self._grades_in(book), self._lesson.assignments):
                return editor, memory
        except InputError as error:
            notices.warning(message("marking.damaged_gradebook", error=error))
        else:
            notices.warning(message("marking.no_gradebook", path=self._path))
        return None

    def _blank(self) -> Editor:
        file = BytesIO()
        write_package(file, xlsx.parts(blank_gradebook(self._lesson, self.lang), lambda: None))
        return Editor(file.getvalue(), str(self._path))

    def _grades_in(self, book: Book) -> NamedColumns:
        items = (item.key for item in self._lesson.rubric)
        table = columns.find(book, [*_OUTCOME, DEDUCTED, *items])
        if table is None:
            raise InputError(message("marking.no_grades", path=self._path))
        return table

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


def _is_same(one: Assessment | None, other: Assessment | None) -> bool:
    return one.is_like(other) if one and other else one is other
