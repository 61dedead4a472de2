"""Runs tasks in processes of their own, so that none can freeze or end the server."""

import logging
import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from threading import Lock, Thread
from time import monotonic
from typing import TypeAlias

from sheetlife.app.boards import Json
from sheetlife.app.forms import Form
from sheetlife.app.texts import Texts, in_every_language
from sheetlife.errors import InputError, LimitError, SheetlifeError
from sheetlife.feedback import Progress
from sheetlife.messages import message
from sheetlife.workers import CancelledError, Worker

Task: TypeAlias = Callable[[Form, Path, Progress], Json]
"""Does what a form asks for, and leaves any files for the page in the folder that it is given.
It fails by raising, or by giving an `error` that is already worded by language."""

MAX_RUNNING = 8
_BRIEF = 10
"""Seconds. A worker that was busy for longer may hold much memory, and is not used again.
They must cover loading the libraries on an old computer, or each job there would load them anew."""

_UNSAID = ("files.kept", "patterns.grew", "handout.stay")
"""Notices. A job replaces only our own copy of a file, and the page itself tells of the others."""

_log = logging.getLogger(__name__)
_log.propagate = False  # a traceback is no notice
_log.addHandler(logging.StreamHandler())


@dataclass
class Job:
    """One task, from its start until the page has no more use for what it made."""

    form: Form
    folder: Path
    worker: Worker | None
    """None once the job has ended."""
    progress: tuple[int, int] = (0, 0)
    notices: list[Texts] = field(default_factory=list)
    outcome: Json = field(default_factory=lambda: {"state": "running"})

    def as_json(self) -> Json:
        """Its `state` is `running`, `done` with a `result`, or `failed` with an `error`."""
        done, total = self.progress
        return {**self.outcome, "done": done, "total": total, "notices": self.notices}

    def file(self, name: str) -> Path | None:
        """A file that it made. The name is compared, never joined to a path."""
        made = self.folder.iterdir() if self.outcome["state"] == "done" else ()
        return next((path for path in made if path.name == name and path.is_file()), None)

    def texts_of(self, thing: str | SheetlifeError) -> Texts:
        """A notice or an error, with no path of the temporary folder in it."""
        texts = in_every_language(thing, self.form.uploads)
        return {lang: text.replace(f"{self.folder}{os.sep}", "") for lang, text in texts.items()}

    def note_progress(self, done: int, total: int) -> None:
        """The task's `Progress`."""
        self.progress = done, total

    def note(self, record: logging.LogRecord) -> None:
        """Keep a notice for the page."""
        if getattr(record.msg, "key", None) not in _UNSAID:
            self.notices.append(self.texts_of(record.msg))


class Jobs:
    """The jobs of one run, by key. One idle worker is kept, since a new one must load numpy."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._jobs: dict[str, Job] = {}
        self._idle: Worker | None = None
        self._lock = Lock()

    def start(self, task: Task, form: Form) -> str:
        """Begin a job, and give its key."""
        with self._lock:
            if sum(job.worker is not None for job in self._jobs.values()) >= MAX_RUNNING:
                raise LimitError(message("app.too_busy", limit=MAX_RUNNING))
            key = token_hex(12)
            (self._folder / key).mkdir()
            worker, self._idle = self._idle or Worker(), None
            job = self._jobs[key] = Job(form, self._folder / key, worker)
        Thread(target=self._attend, args=(job, task, worker), daemon=True).start()
        return key

    def find(self, key: str) -> Job | None:
        """The job of that key, unless it was discarded."""
        return self._jobs.get(key)

    def discard(self, key: str) -> None:
        """Stop a job if it is running, and delete its files."""
        with self._lock:
            if not (job := self._jobs.pop(key, None)):
                return
            worker, job.worker = job.worker, None
        if worker:
            worker.stop()
        shutil.rmtree(job.folder, ignore_errors=True)

    def close(self) -> None:
        """Leave no process behind."""
        for key in list(self._jobs):
            self.discard(key)
        if self._idle:
            self._idle.stop()

    def _attend(self, job: Job, task: Task, worker: Worker) -> None:
        began, is_sound = monotonic(), False
        worker.notify = job.note
        try:
            result = worker.call(_perform, task, job.form, job.folder, progress=job.note_progress)
            failure, is_sound = result.get("error"), True
        except CancelledError:
            return
        except SheetlifeError as error:
            failure = job.texts_of(error)
            is_sound = isinstance(error, InputError) and not isinstance(error, LimitError)
        except MemoryError:
            failure = in_every_language(message("app.no_memory"))
        except Exception as error:
            _log.exception("A job of the page failed.")
            failure = in_every_language(message("app.our_fault", kind=type(error).__name__))
        with self._lock:
            reusable = job.worker and is_sound and not self._idle and monotonic() - began < _BRIEF
            job.worker = None
            if reusable:
                self._idle = worker
        job.outcome = (
            {"state": "failed", "error": failure}
            if failure
            else {"state": "done", "result": result}
        )
        if not reusable:
            worker.stop()


def _perform(task: Task, form: Form, folder: Path, progress: Progress) -> Json:
    """In the worker. Its temporary files go into the run's folder, so that a kill leaves none."""
    tempfile.tempdir = str(folder.parent)
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), tempfile.tempdir))
    return task(form, folder, progress)
