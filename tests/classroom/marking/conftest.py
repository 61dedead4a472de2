import pytest

from sheetlife import mark_lesson
from tests.support.lessons import write_books
from tests.support.pupils import Pupil

NAMES = ["Ann Lee", "Bob Ray", "Cy Fox"]


@pytest.fixture(scope="module", autouse=True)
def cores():
    """A few files are not worth a worker. A module that wants workers overrides this."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SHEETLIFE_CORES", "1")
        yield


@pytest.fixture(scope="package")
def small_lesson(tmp_path_factory):
    """Twenty points for the workbook, and two for an exercise on paper."""
    folder = tmp_path_factory.mktemp("small") / "lesson"
    return folder, write_books(folder, pupils=NAMES, seed=1, exercises=["neighbours"])


class Teacher:
    def __init__(self, lesson, handout, folder):
        self.lesson, self.handout = lesson, handout
        self.inbox, self.out = folder / "inbox", folder / "out"
        self.gradebook = self.out / "gradebook.xlsx"

    def pupil(self, number):
        return Pupil(self.handout.books[number - 1])

    def marks(self, work=None, **options):
        return mark_lesson(self.lesson, work or self.inbox, out=self.out, **options)


@pytest.fixture
def teacher(small_lesson, tmp_path):
    return Teacher(*small_lesson, tmp_path)
