"""A term of random events. No point or typed cell is lost, and no honest pupil is blamed."""

import shutil
import tempfile
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from unittest.mock import patch

import openpyxl
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from sheetlife import mark_lesson, read_lesson
from tests.support.effort import IS_EXHAUSTIVE
from tests.support.lessons import write_books
from tests.support.pupils import Pupil
from tests.support.zips import zipped

NAMES = ["Mark Young", "Ann Lee", "Bob Lee", "Ёлкин Пётр", "Al Marks"]
EFFORTS = {0: lambda it: it, 4: Pupil.names, 8: lambda it: it.names().border(), 20: Pupil.all}
"""What a pupil may do, by the points that it earns."""
FILE_NAMES = [
    "life.xlsx",
    "{name}.xlsx",
    "for Mark.xlsx",
    "Lee/life (2).xlsx",
    "to mark.zip/life.xlsx",
    "INF7 Ann Lee-Life-12.zip/{name}_77_assignsubmission_file/life.xlsx",
    "{name} - homework.xlsx",
]
PUPIL, PAPER, COMMENT = "BKL"
pupils = st.integers(0, len(NAMES) - 1)


class Killed(BaseException):
    pass


def killed_at(step, target):
    """The nth call of a function ends the run."""
    calls, (owner, name) = count(), target
    real = getattr(owner, name)

    def call(*arguments):
        if next(calls) == step:
            raise Killed
        return real(*arguments)

    return patch.object(owner, name, call)


class Term(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp())
        self.lesson, self.inboxes = self.home / "lesson", count()
        self.books = write_books(self.lesson, pupils=NAMES[:2], exercises=["neighbours"]).books
        self.register = read_lesson(self.lesson).assignments
        self.gradebook = self.lesson / "teacher" / "gradebook.xlsx"
        self.earned, self.typed, self.marked = {}, {}, None
        self.work = cache(self.work)

    def teardown(self):
        shutil.rmtree(self.home)

    def work(self, pupil, points):
        return EFFORTS[points](Pupil(self.books[pupil])).saves(self.home / "work.xlsx").read_bytes()

    def handed_in(self, pupil, name, content):
        inbox = self.home / f"inbox-{next(self.inboxes)}"
        archive, _, name = name.format(name=self.register[pupil].pupil).rpartition(".zip/")
        path = inbox / (f"{archive}.zip" if archive else name)
        path.parent.mkdir(parents=True)
        path.write_bytes(zipped({name: content}) if archive else content)
        return inbox

    @precondition(lambda self: len(self.register) < len(NAMES))
    @rule(is_sorted=st.booleans(), kill=st.none() | st.integers(0, 20))
    def a_pupil_joins(self, is_sorted, kill):
        names = NAMES[: len(self.register) + 1]
        with suppress(Killed), killed_at(kill, (shutil, "move")):
            self.books = write_books(
                self.lesson, pupils=sorted(names) if is_sorted else names[-1:]
            ).books
        register = read_lesson(self.lesson).assignments
        assert register[: len(self.register)] == self.register
        assert len(register) == len(self.books)
        self.register = register

    @rule(pupil=pupils, points=st.sampled_from(list(EFFORTS)), name=st.sampled_from(FILE_NAMES))
    def work_arrives(self, pupil, points, name):
        pupil %= len(self.register)
        self.marked = mark_lesson(
            self.lesson, self.handed_in(pupil, name, self.work(pupil, points))
        )
        self.earned[pupil] = max(points, self.earned.get(pupil, 0))

    @rule(pupil=pupils, length=st.sampled_from([0, 900]), name=st.sampled_from(FILE_NAMES))
    def a_damaged_file_arrives(self, pupil, length, name):
        pupil %= len(self.register)
        inbox = self.handed_in(pupil, name, self.work(pupil, 0)[:length])
        self.marked = mark_lesson(self.lesson, inbox)

    @rule(pupil=pupils, kill=st.integers(0, 1))
    def marking_is_killed_and_run_again(self, pupil, kill):
        pupil %= len(self.register)
        inbox = self.handed_in(pupil, "life.xlsx", self.work(pupil, 4))
        with suppress(Killed), killed_at(kill, (Path, "replace")):
            mark_lesson(self.lesson, inbox)
        self.marked = mark_lesson(self.lesson, inbox)
        self.earned[pupil] = max(4, self.earned.get(pupil, 0))

    @precondition(lambda self: self.marked)
    @rule(row=pupils, points=st.integers(0, 2), comment=st.sampled_from(["Good", "см. выше", "5"]))
    def the_teacher_types(self, row, points, comment):
        book = openpyxl.load_workbook(self.gradebook)
        sheet, row = book["Grades"], 2 + row % len(self.marked.pupils)
        sheet[f"{PAPER}{row}"], sheet[f"{COMMENT}{row}"] = points, comment
        self.typed[sheet[f"{PUPIL}{row}"].value] = points, comment
        book.save(self.gradebook)
        self.marked = mark_lesson(self.lesson)

    @precondition(lambda self: self.marked)
    @rule()
    def the_teacher_sorts(self):
        book = openpyxl.load_workbook(self.gradebook)
        rows = list(book["Grades"].iter_rows(min_row=2, max_row=1 + len(self.marked.pupils)))
        values = sorted(([cell.value for cell in row] for row in rows), key=lambda it: it[1])
        for row, contents in zip(rows, values, strict=True):
            for cell, content in zip(row, contents, strict=True):
                cell.value = cell.value if cell.data_type == "f" else content
        book.save(self.gradebook)
        self.marked = mark_lesson(self.lesson)

    @precondition(lambda self: self.marked)
    @invariant()
    def nothing_is_lost_and_nobody_is_blamed(self):
        for number, result in enumerate(self.marked.pupils):
            own = self.register[number]
            assert (result.pupil, result.variant) == (own.pupil, own.variant)
            if earned := self.earned.get(number):
                tasks = ("names", "border", "formulas")
                assert sum(result.scores[task].points for task in tasks) == earned
            if typed := self.typed.get(own.pupil):
                assert (result.scores["neighbours"].points, result.comment) == typed
            others = [it.pupil for it in self.register if it != own]
            notes = " ".join(result.notes).replace("INF7 Ann Lee", "")
            assert not any(other in notes for other in others)


TestTerm = Term.TestCase
TestTerm.settings = settings(
    max_examples=40 if IS_EXHAUSTIVE else 3,
    stateful_step_count=12,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
