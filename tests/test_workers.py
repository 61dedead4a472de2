"""Functions run in other processes, and no process is ever left behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from sheetlife import workers
from sheetlife.errors import InputError
from sheetlife.messages import worded
from sheetlife.workers import CancelledError, Worker, WorkerError, ordered_map
from tests.support import jobs

ROOT = str(Path(__file__).parents[1])


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setenv("SHEETLIFE_CORES", "2")


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def until_three_beat(folder):
    until(lambda: len(list(folder.iterdir())) == 3)


def is_still(folder):
    before = [file.stat().st_size for file in folder.iterdir()]
    time.sleep(0.5)
    return before == [file.stat().st_size for file in folder.iterdir()]


def script(folder, text):
    path = folder / "script.py"
    path.write_text(f"import sys; sys.path.insert(0, {ROOT!r})\n{text}", encoding="utf-8")
    return [sys.executable, str(path)]


def test_results_progress_and_notices_come_back():
    records, reports = [], []
    with Worker(notify=records.append) as worker:
        pid = worker.call(jobs.print_warn_and_report, progress=lambda *each: reports.append(each))
        assert pid != os.getpid()
        assert worker.call(bytes.upper, b"a\r\n\x1a" * 10**6) == b"A\r\n\x1a" * 10**6
    assert reports[-1] == (1000, 1000)
    assert len(reports) < 500
    assert "процесс" in worded(records[0].msg, "ru")


def test_an_error_comes_back_and_the_worker_goes_on():
    with Worker() as worker:
        with pytest.raises(InputError) as caught:
            worker.call(jobs.refuse)
        assert "процесс" in worded(caught.value, "ru")
        with pytest.raises(TypeError, match="pickle"):
            worker.call(threading.Lock)
        assert worker.call(abs, -2) == 2


def test_a_worker_that_dies_is_an_error():
    with Worker() as worker, pytest.raises(WorkerError, match="code 9"):
        worker.call(os._exit, 9)


def test_a_stopped_function_may_tidy_up(tmp_path):
    worker = Worker()
    stopper = threading.Thread(target=worker.stop, args=[30])
    with pytest.raises(CancelledError):
        worker.call(
            jobs.tidy_up, tmp_path / "litter", progress=lambda *_: stopper.ident or stopper.start()
        )
    stopper.join()
    assert not list(tmp_path.iterdir())


def test_stopping_ends_all_that_a_deaf_worker_started(tmp_path):
    with Worker() as worker:
        worker.start(jobs.beat_in_a_worker_and_a_program, tmp_path)
        until_three_beat(tmp_path)
        worker.stop(grace=0.1)
        until(lambda: is_still(tmp_path))


@pytest.mark.parametrize("ending", ["kill", "ctrl-c"])
def test_no_process_outlives_its_parent(tmp_path, ending):
    if ending == "ctrl-c" and sys.platform == "win32":
        pytest.skip("Windows sends Ctrl-C only to a whole console")
    (beats := tmp_path / "beats").mkdir()
    text = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from sheetlife.workers import Worker; from tests.support import jobs\n"
        f"with Worker() as worker: worker.call(jobs.beat_in_a_worker_and_a_program, {str(beats)!r})"
    )
    with subprocess.Popen(script(tmp_path, text), stderr=subprocess.DEVNULL) as parent:
        until_three_beat(beats)
        parent.kill() if ending == "kill" else parent.send_signal(signal.SIGINT)
    until(lambda: is_still(beats))


def test_a_script_needs_no_main_guard(tmp_path):
    text = "from sheetlife.workers import Worker\nprint('once')\nprint(Worker().call(abs, -2))"
    done = subprocess.run(script(tmp_path, text), capture_output=True, text=True, check=True)
    assert (done.stdout.split(), done.stderr) == (["once", "2"], "")


def test_a_map_keeps_the_order_of_the_plain_loop(caplog):
    results = []
    with closing(ordered_map(jobs.square_slowly, range(2000))) as squares:
        while len({process for _, process in results}) < 2:
            results.append(next(squares))
    assert [square for square, _ in results] == [n * n for n in range(len(results))]
    assert caplog.messages == [str(n) for n in range(len(results))]


def test_a_map_raises_in_turn(caplog):
    squares = ordered_map(jobs.square_slowly, [1, 2, -3, 4])
    assert [next(squares)[0], next(squares)[0]] == [1, 4]
    with pytest.raises(InputError, match="negative"):
        next(squares)
    assert caplog.messages == ["1", "2", "-3"]


def test_a_frozen_program_without_the_hook_never_starts_itself(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(workers.worker, "_has_hook", False)
    assert workers.cores() == 1
    assert list(ordered_map(abs, [-1, -2])) == [1, 2]
    with pytest.raises(WorkerError):
        Worker()
    workers.serve_if_asked()
    assert workers.cores() == 2
