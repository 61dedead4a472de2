"""The server answers only its own page, and keeps nothing under a name that a user chose."""

import os
import socket
from pathlib import Path

import pytest

from sheetlife.app import serving
from sheetlife.app.routes import MAX_FORM
from sheetlife.app.store import MAX_UPLOAD
from tests.support.app import GLIDER

READS = ["", "api/facts", "scripts/main.js", "styles/frame.css", "icon.svg"]
CHANGES = [
    ("POST", "api/quit"),
    ("POST", "api/uploads?name=a.txt"),
    ("POST", "api/tasks/save"),
    ("POST", "api/boards/play"),
    ("DELETE", "api/jobs/1"),
    ("DELETE", "api/uploads/1"),
]
EVERYTHING = [("GET", path) for path in READS] + CHANGES


def test_it_listens_on_the_loopback_address_only():
    listener, _ = serving._listen(0)
    with listener:
        assert listener.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("path", READS)
def test_its_own_page_is_answered(app, path):
    assert app.request("GET", path, Origin=None).status == 200
    assert app.request("GET", path, Origin=None, Host=f"localhost:{app.port}").status == 200


@pytest.mark.parametrize(("method", "path"), EVERYTHING)
def test_every_request_needs_the_token(app, method, path):
    token = app.root.strip("/")
    for start in "", "/", "0" * len(token), token[:-1], token + "0", "%D1%8F", "%FF", f"x/{token}":
        answer = app.request(method, f"/{start}/{path}" if start else f"/{path}")
        assert answer.status == 403, start
        assert token not in answer.body.decode() + str(answer.headers)


@pytest.mark.parametrize(("method", "path"), EVERYTHING)
def test_every_request_needs_the_right_host(app, method, path):
    for host in f"rebound.example:{app.port}", "127.0.0.1", "127.0.0.1:1", "":
        assert app.request(method, path, Host=host, Origin=f"http://{host}").status == 403, host


@pytest.mark.parametrize(("method", "path"), CHANGES)
def test_a_change_needs_the_right_origin(app, method, path):
    others = "http://other.example", "http://127.0.0.1:1", f"{app.origin}.other.example"
    for origin in None, "null", "", *others:
        assert app.request(method, path, Origin=origin).status == 403, origin


def test_another_site_cannot_read_or_ask_leave_to(app):
    for method in "GET", "OPTIONS":
        answer = app.request(method, "api/facts", Origin="http://other.example")
        assert answer.status == 403
        assert "Access-Control-Allow-Origin" not in answer.headers


def test_nothing_changes_on_a_get(app):
    for _, path in CHANGES:
        assert app.request("GET", path).status == 404


@pytest.mark.parametrize("path", ["", "api/facts", "no-such-file", "/no-token"])
def test_every_answer_has_the_strict_policy(app, path):
    headers = app.request("GET", path).headers
    policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}
    assert headers["Cache-Control"] == "no-store"
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_only_the_pages_files_and_a_jobs_own_are_served(app):
    key = app.start("save", board=GLIDER, format="gif", generations=1, lang="en")
    app.wait(key)
    made = app.request("GET", f"api/jobs/{key}/life.gif")
    assert (made.status, made.headers["Content-Disposition"]) == (200, "attachment")
    for path in (
        "../wording/en/app/frame.toml",
        "%2E%2E/%2E%2E/pyproject.toml",
        "..%5C..%5Cpyproject.toml",
    ):
        assert app.request("GET", path).status == 404
    for name in "..", "../../in-use", "..%2F..%2Fin-use", "..%5C..%5Cin-use":
        assert app.request("GET", f"api/jobs/{key}/{name}").status == 404


@pytest.mark.parametrize(
    "name",
    ["Иванов.xlsx", "../../Иванов.txt", "..\\Иванов", "Иванов.a/../b", "x.Иванов", "a\0.txt\n"],
)
def test_an_upload_is_never_stored_under_its_own_name(app, name):
    before = set(app.folder.rglob("*"))
    key = app.upload(name, b"content")
    (stored,) = set(app.folder.rglob("*")) - before
    assert (stored.parent.name, stored.stem, stored.read_bytes()) == ("files", key, b"content")
    assert stored.name.isascii()
    app.request("DELETE", f"api/uploads/{key}")
    assert not stored.exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such mode")
def test_its_folder_is_closed_to_other_users(app):
    (folder,) = app.folder.glob("sheetlife-app-*")
    assert folder.stat().st_mode & 0o077 == 0


def test_too_large_an_upload_is_refused_before_it_is_sent(app):
    before = app.stored_files()
    answer = app.request("POST", "api/uploads?name=big.zip", Content_Length=str(MAX_UPLOAD + 1))
    assert answer.status == 413
    assert answer.json["error"]["en"] == "big.zip: the page takes files of up to 200 MB"
    assert app.request("POST", "api/tasks/names", Content_Length=str(MAX_FORM + 1)).status == 413
    assert app.stored_files() == before


def test_an_upload_must_state_its_length(app):
    chunked = {"Transfer_Encoding": "chunked"}
    assert app.request("POST", "api/uploads?name=a", **chunked).status == 411
    assert app.request("POST", "api/uploads?name=a", Content_Length="1", **chunked).status == 411


def test_an_upload_that_breaks_off_leaves_nothing(app, eventually):
    before = app.stored_files()
    head = f"POST {app.root}api/uploads?name=a HTTP/1.1\r\nHost: 127.0.0.1:{app.port}\r\n"
    with socket.create_connection(("127.0.0.1", app.port)) as connection:
        connection.sendall(f"{head}Origin: {app.origin}\r\nContent-Length: 9\r\n\r\nhalf".encode())
        eventually(lambda: app.stored_files() != before)
    eventually(lambda: app.stored_files() == before)


def test_no_text_from_the_page_is_taken_for_a_path(app):
    path = str(Path(__file__).parents[2] / "samples" / "glider.xlsx")
    assert app.post("boards/figure", board=GLIDER, name=path).status == 400
    assert app.post("tasks/open-pattern", files={"pattern": [path]}).status == 400
