"""Times a running LibreOffice as it opens workbooks and as their rule is changed.

    python calc_session.py SOFFICE BOOK...

Prints a line of JSON for each book: the best time to open it, and to change its rule.
Both include computing every cell of every sheet that has no value yet. It needs a Python
that can `import uno`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import uno
from com.sun.star.connection import NoConnectException
from com.sun.star.sheet.GeneralFunction import SUM

RUNS = 9


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(600):
        try:
            office = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
            return office.ServiceManager.createInstance("com.sun.star.frame.Desktop")
        except NoConnectException:
            time.sleep(0.1)
    raise TimeoutError("LibreOffice did not start")


def session(desktop, book):
    began = time.perf_counter()
    document = desktop.loadComponentFromURL(Path(book).resolve().as_uri(), "_blank", 0, ())
    document.calculate()
    last = document.Sheets.getByName("10i").getCellRangeByName("B2:CW51")
    before = last.computeFunction(SUM)
    opened = time.perf_counter()
    document.Sheets.getByName("settings").getCellRangeByName("B4").Value = 4
    document.calculate()
    after = last.computeFunction(SUM)
    changed = time.perf_counter()
    document.close(True)
    if not 0 < before != after:
        raise RuntimeError(f"{book} does not play Life, so its times would mean nothing")
    return opened - began, changed - opened


def main(soffice, *books):
    pipe = f"sheetlife-{os.getpid()}"
    with tempfile.TemporaryDirectory() as profile:
        private = f"-env:UserInstallation={Path(profile).as_uri()}"
        command = [soffice, private, "--headless", f"--accept=pipe,name={pipe};urp;"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
            desktop = connect(pipe)
            try:
                rounds = [[session(desktop, book) for book in books] for _ in range(RUNS)]
            finally:
                desktop.terminate()
    for times in zip(*rounds, strict=True):
        print(json.dumps([min(column) for column in zip(*times, strict=True)]))


main(*sys.argv[1:])
