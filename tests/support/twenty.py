"""A class of twenty with the ordinary slips, and what the rubric gives each of them."""

import shutil

from sheetlife import libreoffice
from tests.support.lessons import write_books
from tests.support.pupils import SIDES, Pupil, rule
from tests.support.zips import zipped

UNCHECKED = "unchecked"

# Names, border, formulas and deductions; None for a pupil who handed in nothing.
CLASS = {
    "Абрамова Анна": (4, 4, 12, 0),  # all is right
    "Борисов Глеб": (4, 4, 12, 0),  # saved as .xls
    "Волкова Дарья": (4, 4, 12, 0),  # saved as .ods
    "Гусев Егор": (4, 4, 12, 1),  # renamed sheets
    "Дроздова Жанна": (4, 4, 12, 0),  # a renamed file
    "Ёлкин Захар": (4, 4, 12, 1),  # "x" for alive
    "Жукова Инна": (4, 4, 12, 1),  # TRUE for alive
    "Зайцев Кирилл": (4, 4, 12, 0),  # COUNTIF
    "Иванова Лада": (4, 4, 9, 0),  # a short fill
    "Иванов Макар": UNCHECKED,  # Anna's book, under his name
    "Козлова Нина": (4, 4, 12, 0),  # a draft, and the finished book
    "Лебедев Олег": (0, 0, 0, 0),  # an untouched book
    "Морозова Полина": None,
    "Новиков Роман": (4, 3, 12, 0),  # no corners
    "Орлова Софья": (4, 4, 7, 0),  # only 01i
    "Павлов Тимур": (4, 4, 3, 0),  # the centre is counted
    "Романова Ульяна": (2, 1, 0, 0),  # two names and one side
    "=Соколов Фёдор": (4, 4, 12, 1),  # numbers for the names
    "Титова Элина": UNCHECKED,  # a file that was cut short
    "Ушаков Юрий": None,
}


def hand_in(folder, lang="ru", **options):
    """Writes `lesson`, and `work.zip` as Russian Windows makes it."""
    handout = write_books(folder / "lesson", pupils=list(CLASS), seed=7, lang=lang, **options)
    inbox, desk = folder / "inbox", folder / "desk"

    def pupil(number):
        return Pupil(handout.books[number - 1])

    def own(number):
        return inbox / handout.books[number - 1].name

    pupil(1).all().saves(own(1))
    for number, suffix in (2, "xls"), (3, "ods"):
        libreoffice.recompute([pupil(number).all().saves(desk / own(number).name)], suffix, inbox)
    renamed = {"settings": "Настройки", "01i": "Поколение 1", "02i": "01i (2)"}
    pupil(4).all().renames(renamed).saves(own(4))
    pupil(5).all().saves(inbox / "жизнь готовая (1).xlsx")
    with_x = rule('COUNTIF(@A1:C3,"x")-(@B2="x")', '@B2="x"', live='"x"')
    pupil(6).marks_the_start("x").all(formula=with_x).saves(own(6))
    with_true = rule("COUNTIF(@A1:C3,TRUE)-COUNTIF(@B2,TRUE)", "@B2=TRUE", live="TRUE")
    pupil(7).marks_the_start(True).all(formula=with_true).saves(own(7))
    pupil(8).all(formula=rule("COUNTIF(@A1:C3,1)-COUNTIF(@B2,1)")).saves(own(8))
    pupil(9).all(area="B2:Q12").saves(own(9))
    shutil.copy(own(1), inbox / "Иванов Макар.xlsx")
    pupil(11).all().saves(inbox / "Козлова" / "итог.xlsx")
    pupil(11).names().saves(inbox / "Козлова" / "черновик.xlsx")
    shutil.copy(handout.books[11], own(12))
    pupil(14).names().border(SIDES).generations().saves(own(14))
    pupil(15).all(last=1).saves(own(15))
    pupil(16).all(formula=rule("SUM(@A1:C3)")).saves(own(16))
    pupil(17).names({"NGV": "B2", "VGV": "B4"}).border({"B1:Q1": "=B13"}).saves(own(17))
    pupil(18).all(formula=rule(names=(2, 3, 3, 3))).saves(own(18))
    own(19).write_bytes(own(1).read_bytes()[:2000])
    pupil(20).all().erases_the_record().saves(inbox / "Книга1.xlsx")
    (inbox / "список.csv").write_text("1;2", "utf-8")
    files = {it.relative_to(inbox).as_posix(): it.read_bytes() for it in inbox.rglob("*.*")}
    (folder / "work.zip").write_bytes(zipped(files, "cp866"))
    return handout
