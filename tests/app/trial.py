"""Tries the page of an installed or a self-contained sheetlife, through its server alone.

    python -m tests.app.trial PROGRAM [ARGUMENT...]

PROGRAM is an absolute path. It is run away from the checkout, and given `--no-browser`.
"""

import re
import sys
from io import BytesIO
from itertools import product
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from zipfile import ZipFile

from tests.support.app import GLIDER, LESSON, ROOT, RunningApp


def fetch_page(app):
    """Every file that the page loads, found by following its links and imports."""
    seen, waiting = set(), [""]
    while waiting:
        seen.add(path := waiting.pop())
        answer = app.request("GET", path)
        assert answer.status == 200, path
        links = re.findall(r'"([\w./]+\.(?:js|css|svg))"', answer.body.decode())
        waiting += {urljoin(path, link) for link in links} - seen
    assert app.request("GET", "api/facts").json["figures"]
    return seen


def make_and_check_books(app):
    for suffix, endless in product(("xlsx", "ods"), (False, True)):
        form = {"format": suffix, "endless": endless, "generations": 2, "lang": "ru"}
        key = app.upload(f"жизнь.{suffix}", app.download("save", board=GLIDER, **form))
        assert app.run("check", files={"book": [key]})["result"]["verdict"] == "correct"
        assert opened(app, key)["cells"] == GLIDER["cells"]
    gif = app.download("save", board=GLIDER, format="gif", generations=2, lang="en")
    assert gif.startswith(b"GIF89a")


def opened(app, key):
    return app.run("open-pattern", board=GLIDER, files={"pattern": [key]})["result"]["board"]


def open_patterns_and_search(app):
    for name in "1-board.rle", "1-board.png":
        assert opened(app, app.upload(name, (ROOT / "tests" / "stored" / name).read_bytes()))
    word = app.post("boards/word", board=GLIDER, text="Да").json
    for task, board in ("predecessor", word), ("orphan", GLIDER):
        assert (
            app.run(task, board=board, steps=2, seed=1, seconds=60)["result"]["outcome"] == "found"
        )


def make_and_mark_a_lesson(app):
    assert app.run("names", text="Анна\nBen")["result"]["names"] == ["Анна", "Ben"]
    assert app.run("preview", **LESSON)["result"]["pages"]

    lesson = app.download("lesson", **LESSON)
    with ZipFile(BytesIO(lesson)) as archive:
        assert archive.read("pupils/worksheets.pdf").startswith(b"%PDF")
        books = [name for name in archive.namelist() if re.fullmatch(r"pupils/.*\.xlsx", name)]
        work = [app.upload(name, archive.read(name)) for name in books]
    marked = app.run("mark", files={"lesson": [app.upload("lesson.zip", lesson)], "work": work})
    assert [pupil["handed_in"] for pupil in marked["result"]["en"]["pupils"]] == [True, True]


def try_program(command):
    with (
        TemporaryDirectory() as folder,
        RunningApp(folder, [*command, "--no-browser"], from_checkout=False) as app,
    ):
        assert "scripts/marking/pupil.js" in fetch_page(app)
        make_and_check_books(app)
        open_patterns_and_search(app)
        make_and_mark_a_lesson(app)
        assert app.quit() == 0
        assert list(app.folder.iterdir()) == []


if __name__ == "__main__":
    try_program(sys.argv[1:])
    sys.stdout.write("The page loads, does every job, and quits leaving nothing.\n")
