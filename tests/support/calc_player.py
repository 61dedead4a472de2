"""Plays endless books in a running LibreOffice. It needs a Python that can `import uno`.

    python calc_player.py SOFFICE < games.json

A game is a book's path and a list of actions, each a method of `Player` and its arguments.
For each game it prints a line of JSON: what its `look` and `read` actions saw.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

FILTERS = {".xlsx": "Calc MS Excel 2007 XML", ".ods": "calc8"}


class Player:
    def __init__(self, office, book):
        self.desktop = office.createInstance("com.sun.star.frame.Desktop")
        self.dispatcher = office.createInstance("com.sun.star.frame.DispatchHelper")
        self.seen = []
        self.open(book)

    def open(self, book):
        self.document = self.desktop.loadComponentFromURL(Path(book).as_uri(), "_blank", 0, ())

    def cells(self, place):
        """By a name, or as `sheet!A1`."""
        if "!" not in place:
            return self.document.NamedRanges.getByName(place).ReferredCells
        sheet, address = place.split("!")
        return self.document.Sheets.getByName(sheet).getCellRangeByName(address)

    def command(self, name):
        frame = self.document.CurrentController.Frame
        self.dispatcher.executeDispatch(frame, f".uno:{name}", "", 0, ())

    def press(self):
        """What F9 is bound to."""
        self.command("Calculate")

    def type(self, place, text):
        self.cells(place).getCellByPosition(0, 0).Formula = str(text)

    def glance(self, place):
        """Need just these cells, as a window does that shows no others."""
        self.cells(place).getDataArray()

    def read(self, place):
        """What these cells hold now, as a list of rows."""
        self.seen.append({"cells": self.cells(place).getDataArray()})

    def turn_to(self, sheet):
        self.document.CurrentController.setActiveSheet(self.document.Sheets.getByName(sheet))

    def save(self, path):
        kind = PropertyValue("FilterName", 0, FILTERS[Path(path).suffix], 0)
        self.document.storeToURL(Path(path).as_uri(), (kind,))

    def reopen(self, path):
        self.save(path)
        self.document.close(True)
        self.open(path)

    def look(self):
        """GENERATION, POPULATION, and BOARD with a character for each cell."""
        marks = {0: "0", 1: "1", "": "."}
        rows = self.cells("BOARD").getDataArray()
        board = ["".join(marks.get(value, "?") for value in row) for row in rows]
        numbers = [self.cells(name).getDataArray()[0][0] for name in ("GENERATION", "POPULATION")]
        self.seen.append([*numbers, board])


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(1200):
        try:
            address = f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext"
            return resolver.resolve(address).ServiceManager
        except NoConnectException:
            time.sleep(0.1)
    raise TimeoutError("LibreOffice did not start")


@contextmanager
def running_office(soffice):
    """With no window, and under a profile of its own."""
    pipe = f"sheetlife-{os.getpid()}"
    with tempfile.TemporaryDirectory() as profile:
        private = f"-env:UserInstallation={Path(profile).as_uri()}"
        command = [soffice, private, "--headless", f"--accept=pipe,name={pipe};urp;"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
            office = connect(pipe)
            try:
                yield office
            finally:
                office.createInstance("com.sun.star.frame.Desktop").terminate()


def main(soffice):
    with running_office(soffice) as office:
        for book, actions in json.load(sys.stdin):
            player = Player(office, book)
            for action, *arguments in actions:
                getattr(player, action)(*arguments)
            player.document.close(True)
            sys.stdout.write(json.dumps(player.seen) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
