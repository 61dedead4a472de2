"""The server's life: starting twice, jobs that are cancelled or die, and leaving nothing behind."""

import json
import math
import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlife.app import jobs, serve
from sheetlife.app.forms import Form
from sheetlife.app.tasks import TASKS
from sheetlife.workers import Worker
from tests.support.app import COMMAND, GLIDER, PATIENCE, RunningApp

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")


def start_long_search(app):
    universe = {"rows": 60, "cols": 60, "rule": "B3/S23", "edges": "torus"}
    word = app.post("boards/word", board=universe, text="FOR EVER").json
    key = app.start("predecessor", board=word, steps=9, seconds=600)
    app.wait(key, until=lambda job: job["total"])
    return key


def workers_of(app):
    threads = Path(f"/proc/{app.process.pid}/task").iterdir()
    return [int(pid) for thread in threads for pid in (thread / "children").read_text().split()]


def test_a_second_start_on_the_same_port_takes_another(app):
    kept = app.upload("class.txt", b"Ann")
    with RunningApp(app.folder, [*COMMAND, "--port", str(app.port)]) as second:
        assert second.port != app.port
        assert second.request("GET", "").status == 200
        assert second.request("GET", app.root).status == 403
    assert app.run("names", files={"list": [kept]})["result"]["names"] == ["Ann"]


def test_a_free_port_is_used_and_a_language_is_passed_on(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with RunningApp(tmp_path, [*COMMAND, "--port", str(port), "--lang", "ru"]) as app:
        assert app.port == port
        assert app.url.endswith("/?lang=ru")


def test_it_opens_the_browser_and_ends_when_no_page_is_open(monkeypatch, eventually):
    announced, opened = [], []
    monkeypatch.setattr("webbrowser.open", opened.append)
    with ThreadPoolExecutor() as thread:
        thread.submit(serve, announce=announced.append, idle_limit=0.2).result()
    eventually(lambda: opened == announced != [])


@on_linux
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_its_jobs_and_deletes_its_files(tmp_path, name):
    with RunningApp(tmp_path) as app:
        app.upload("class.txt", b"Ann")
        start_long_search(app)
        (worker,) = workers_of(app)
        app.process.send_signal(signal.Signals[name])
        assert app.process.wait(PATIENCE) == 0
    assert not Path(f"/proc/{worker}").exists()
    assert list(tmp_path.iterdir()) == []


def test_the_next_start_deletes_what_a_killed_run_left(tmp_path):
    with RunningApp(tmp_path) as killed:
        killed.upload("class.txt", b"Ann")
        killed.process.kill()
        killed.process.wait()
    assert len(killed.stored_files()) == 1
    with RunningApp(tmp_path) as app:
        assert app.stored_files() == []


@on_linux
def test_a_search_does_not_hold_up_the_page_and_cancel_ends_it(tmp_path):
    with RunningApp(tmp_path) as app:
        key = start_long_search(app)
        assert len(app.post("boards/play", board=GLIDER, count=4).json["frames"]) == 4
        assert len(workers_of(app)) == 1
        app.request("DELETE", f"api/jobs/{key}")
        assert workers_of(app) == []
        assert app.request("GET", f"api/jobs/{key}").status == 404


@on_linux
def test_a_worker_that_dies_fails_its_own_job_only(tmp_path, eventually):
    with RunningApp(tmp_path) as app:
        key = start_long_search(app)
        os.kill(*workers_of(app), signal.SIGKILL)
        assert app.wait(key)["state"] == "failed"
        assert app.run("names", text="Ann")["state"] == "done"


def test_a_worker_is_used_again_after_a_slip_of_the_users(tmp_path, monkeypatch, eventually):
    launched = []
    monkeypatch.setattr(jobs, "Worker", lambda: launched.append(Worker()) or launched[-1])
    monkeypatch.setattr(jobs, "_BRIEF", math.inf)
    with closing(jobs.Jobs(tmp_path)) as running:
        for text, state in ("Ann", "done"), (7, "failed"), ("Ben", "done"):
            job = running.find(running.start(TASKS["names"], Form({"text": text})))
            eventually(lambda job=job: job.outcome["state"] != "running")
            assert job.outcome["state"] == state
    assert len(launched) == 1


@pytest.mark.parametrize(
    ("task", "use", "content"),
    [
        ("open-pattern", "pattern", b"x = 3, y = 3\n3q!"),
        ("open-pattern", "pattern", b"PK\x03\x04 cut off"),
        ("open-pattern", "pattern", b"x = 900, y = 1\n900o!"),
        ("names", "list", b"\0\1\2\3\xff"),
        ("check", "book", b"PK\x03\x04 cut off"),
        ("check", "book", b""),
    ],
)
def test_a_bad_file_is_told_by_its_own_name_in_both_languages(app, task, use, content):
    key = app.upload("моя работа.xlsx", content)
    job = app.run(task, board=GLIDER, files={use: [key]})
    assert job["error"]["en"] != job["error"]["ru"]
    for text in job["error"].values():
        assert text.startswith("моя работа.xlsx: ")
        assert key not in text and "sheetlife-app" not in text and "--" not in text


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


@given(st.sampled_from(["play", "reshape", "soup", "figure", "word"]), st.data())
def test_a_request_with_any_one_thing_wrong_is_refused_in_words(app, name, data):
    form = {"board": dict(GLIDER), "universe": dict(GLIDER), "files": {}}
    form |= {"count": 1, "seed": 1, "name": "glider", "text": "A"}
    part = data.draw(st.sampled_from([form, form["board"], form["universe"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(VALUES)
    answer = app.request("POST", f"api/boards/{name}", json.dumps(form))
    assert answer.status == 200 or set(answer.json["error"]) == {"en", "ru"}
