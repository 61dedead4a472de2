"""A real run of the page's server, and a plain client for it. Only the standard library is used."""

import json
import os
import subprocess
import sys
import time
from base64 import b64encode
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from urllib.parse import urlencode, urlsplit

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "sheetlife", "app", "--no-browser"]
PATIENCE = 120

LESSON = {
    "names": ["Анна Белова", "Ben Carter"],
    "variants": 0,
    "exercises": ["step"],
    "track": "standard",
    "answers_in_book": False,
    "large_print": False,
    "book_format": "xlsx",
    "paper": "a4",
    "lang": "en",
    "seed": "1",
}


def board(*rows, rule="B3/S23", edges="torus"):
    """A picture in `*` and `.` as the page would send it."""
    bits = "".join(rows).replace("*", "1").replace(".", "0")
    size = (len(bits) + 7) // 8
    cells = b64encode(int(bits.ljust(8 * size, "0"), 2).to_bytes(size)).decode()
    return {"rows": len(rows), "cols": len(rows[0]), "rule": rule, "edges": edges, "cells": cells}


GLIDER = board("......", "..*...", "...*..", ".***..", "......", "......")


@dataclass
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class RunningApp:
    """Its temporary files go to `folder`, which is also where it runs."""

    def __init__(self, folder, command=COMMAND, from_checkout=True):
        self.folder = Path(folder)
        environment = os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))
        environment["PYTHONPATH"] = os.pathsep.join([str(ROOT), *sys.path] if from_checkout else [])
        self.process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.url = self.process.stdout.readline().decode().strip()
        assert self.url.startswith("http://127.0.0.1:"), self.url
        address = urlsplit(self.url)
        self.port, self.root = address.port, address.path
        self.origin = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        return self

    def __exit__(self, *error):
        try:
            if self.process.poll() is None:
                self.quit()
        finally:
            self.process.kill()
            self.process.communicate()

    def request(self, method, path, body=None, **headers):
        """A path that begins with / goes without the token. A header of None is left out."""
        headers = {"Origin": self.origin} | {k.replace("_", "-"): v for k, v in headers.items()}
        headers = {name: value for name, value in headers.items() if value is not None}
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path if path[:1] == "/" else self.root + path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def post(self, path, **form):
        return self.request("POST", f"api/{path}", json.dumps(form))

    def upload(self, name, content):
        return self.request("POST", f"api/uploads?{urlencode({'name': name})}", content).json["key"]

    def start(self, task, **form):
        return self.post(f"tasks/{task}", **form).json["key"]

    def wait(self, key, until=lambda job: job["state"] != "running"):
        deadline = time.monotonic() + PATIENCE
        while not until(job := self.request("GET", f"api/jobs/{key}").json):
            assert time.monotonic() < deadline, job
            time.sleep(0.05)
        return job

    def run(self, task, **form):
        return self.wait(self.start(task, **form))

    def download(self, task, **form):
        """The file that a job makes."""
        job = self.wait(key := self.start(task, **form))
        assert job["state"] == "done", job
        return self.request("GET", f"api/jobs/{key}/{job['result']['file']}").body

    def quit(self):
        assert self.post("quit").status == 204
        return self.process.wait(PATIENCE)

    def stored_files(self):
        return [path for path in self.folder.glob("sheetlife-app-*/files/**/*") if path.is_file()]
