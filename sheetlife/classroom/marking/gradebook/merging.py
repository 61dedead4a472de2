"""Makes one gradebook of the copies that there are, with every hand-in and every entry of each."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path

from sheetlife.classroom.lesson import Lesson
from sheetlife.classroom.marking.gradebook import entering
from sheetlife.classroom.marking.gradebook.blank import blank_gradebook
from sheetlife.classroom.marking.gradebook.copies import OWN_COLUMN, Copy, as_text
from sheetlife.classroom.marking.gradebook.memory import Clash, Memory, Reading, recall
from sheetlife.errors import InputError, OutputError
from sheetlife.feedback import notices
from sheetlife.formula.addresses import Cell
from sheetlife.handins import HandIn
from sheetlife.messages import message
from sheetlife.workbook.edit import Editor
from sheetlife.workbook.write import xlsx
from sheetlife.workbook.write.package import write_package


def unread_copies(files: Iterable[HandIn], lesson: Lesson, path: Path, force: bool) -> list[Copy]:
    """The gradebook at `path`, and the others that it has not taken in yet. The latest is first."""
    copies: dict[str, Copy] = {}
    for file in files:
        is_ours = is_at(file, path)
        if (digest := file.digest()) not in copies and (
            copy := _read(file, lesson, is_ours, force)
        ):
            copies[digest] = copy
    read = {it["digest"] for copy in copies.values() for it in copy.memory.copies.values()}
    unread = [it for digest, it in copies.items() if digest not in read or is_at(it.file, path)]
    return sorted(unread, key=_lateness, reverse=True)


def is_at(file: HandIn | None, path: Path) -> bool:
    """Whether it is the file that marking is to write."""
    return file is not None and file.stored_at.resolve() == path.resolve()


def merged(
    copies: Sequence[Copy], lesson: Lesson, lang: str, path: Path
) -> tuple[Editor, Copy, Copy | None]:
    """An editor, the gradebook that it holds, and the copy that this is, unless it is a blank."""
    editable = ((copy, editor) for copy in copies if (editor := copy.editor(str(path))))
    base, editor = next(editable, (None, None))
    others = [copy for copy in copies if copy is not base]
    if base is None or editor is None or (editor.is_sealed and not base.entries):
        editor, memory = _blank(lesson, lang, path), Memory.fresh(lesson, lang)
    else:
        memory = base.memory
    memory.copies = {
        name: it for copy in oldest_first(copies) for name, it in copy.memory.copies.items()
    }
    memory.clashes = [it for copy in copies for it in copy.memory.clashes]
    for other in others:
        _take_entries(editor, memory, other, base, lesson)
        if other.is_edited and other.file:
            notices.warning(message("marking.entries_taken", path=other.file.file))
    for copy in copies:
        if copy.file and not is_at(copy.file, path):
            entries = {place: as_text(typed) for place, typed in copy.entries.items()}
            memory.copies[_name(copy)] = Reading(digest=copy.file.digest(), entries=entries)
    if base and base.file and not is_at(base.file, path):
        notices.info(message("marking.went_on_from", path=base.file.file, gradebook=path))
    memory.clashes = [it for at, it in enumerate(memory.clashes) if it not in memory.clashes[:at]]
    return editor, Copy(editor.book(), memory, lesson), base


def _read(file: HandIn, lesson: Lesson, is_ours: bool, force: bool) -> Copy | None:
    """None for a file that cannot be gone on with. If it is in our place, the guard keeps it."""
    try:
        book = file.read()
        memory = recall(book)
        if memory and not memory.is_of(lesson):
            if is_ours and not force:
                raise OutputError(message("marking.other_gradebook", path=file.file))
            cause = message("marking.of_other_lesson", path=file.file)
        elif memory and (copy := Copy(book, memory, lesson, file)).rows:
            return copy
        else:
            cause = message("marking.no_gradebook", path=file.file)
    except InputError as error:
        cause = error.args[0]
    notices.warning(message("marking.started_anew" if is_ours else "marking.not_read", cause=cause))
    return None


def _lateness(copy: Copy) -> tuple[bool, float]:
    assert copy.file
    return copy.is_edited, copy.file.stored_at.stat().st_mtime


def oldest_first(copies: Iterable[Copy]) -> list[Copy]:
    """By when they were saved."""
    return sorted(copies, key=lambda copy: _lateness(copy)[1])


def _name(copy: Copy | None) -> str:
    return Path(copy.file.name).name if copy and copy.file else ""


def _take_entries(
    editor: Editor, memory: Memory, other: Copy, base: Copy | None, lesson: Lesson
) -> None:
    """Of two different entries in one place, the one that has changed since they met stays."""
    _make_room(editor, Copy(editor.book(), memory, lesson), other)
    into = Copy(editor.book(), memory, lesson)
    met = memory.copies.get(_name(other)) or memory.copies.get(_name(base))
    before = met["entries"] if met else {}
    for place in (other.entries.keys() | before.keys()) & into.slots.keys() & other.slots.keys():
        theirs, ours = _text_at(other, place), _text_at(into, place)
        if theirs in (ours, before.get(place)):
            continue
        slot = into.slots[place]
        if ours in (None, before.get(place)):
            editor.put(slot.sheet, slot.cell, other.entries.get(place, slot.ours))
        elif theirs and ours is not None:
            memory.clashes.append(Clash(place=place, kept=ours, other=theirs, file=_name(other)))
    memory.clashes.sort(key=lambda clash: clash["place"])


def _text_at(copy: Copy, place: str) -> str | None:
    return as_text(copy.entries[place]) if place in copy.entries else None


def _make_room(editor: Editor, into: Copy, other: Copy) -> None:
    """A row for each pupil, and a column for each heading, that only the other copy has used."""
    table, right = into.grades, max(into.grades.used(into.grades.heading_row))
    used = [place.split(" ", 1) for place in other.entries if place not in into.slots]
    present = {place.split(" ", 1)[1] for place in into.slots}
    headings = dict.fromkeys(it for _, it in used if it[0] == OWN_COLUMN and it not in present)
    for col, heading in enumerate(headings, start=right + 1):
        editor.put(
            table.sheet.name,
            Cell(table.heading_row, col),
            heading[1:],
            Cell(table.heading_row, right),
        )
    for pupil in into.lesson.assignments:
        if pupil.number not in into.rows and any(number == str(pupil.number) for number, _ in used):
            into.rows[pupil.number] = entering.add_row(editor, table, pupil, into.rows.values())
            into.memory.written.get("grades", {}).pop(str(pupil.number), None)


def _blank(lesson: Lesson, lang: str, path: Path) -> Editor:
    file = BytesIO()
    write_package(file, xlsx.parts(blank_gradebook(lesson, lang), lambda: None))
    return Editor(file.getvalue(), str(path))
