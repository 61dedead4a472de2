"""Run-length encoding, the format of Golly and LifeWiki: `x = 3, y = 3` and `bo$2bo$3o!`."""

import re

import numpy as np

from sheetlife.life import Colony
from sheetlife.patterns import geometry, golly
from sheetlife.patterns.pattern import Habitat, Pattern


def recognises(text: str) -> bool:
    return bool(re.search(r"^\s*x\s*=|^[0-9bo$]+!", text, re.M))


def read(text: str) -> Pattern:
    rule = re.search(r"rule\s*=\s*(\S+)", text)
    body = "".join(line.strip() for line in text.split("\n") if not re.match(r"\s*[#x]", line))
    rows = re.sub(r"(\d+)(.)", lambda m: m[2] * int(m[1]), body.partition("!")[0]).split("$")
    size = re.search(r"x\s*=\s*(\d+)\s*,\s*y\s*=\s*(\d+)", text) or [0, 0, 0]
    cells = geometry.blank(max(len(rows), int(size[2])), max(*map(len, rows), int(size[1])))
    for index, row in enumerate(rows):
        cells[index, : len(row)] = [mark == "o" for mark in row]
    return golly.settle(cells, golly.parse_habitat(rule[1]) if rule else Habitat())


def write(colony: Colony) -> bytes:
    universe = colony.universe
    cells = geometry.sheared(colony.board, universe.grid, wrap=universe.wraps)
    body = "$\n".join("".join(np.where(row, "o", "b")).rstrip("b") for row in cells)
    rule = golly.spell(universe) or universe.rule
    return f"x = {cells.shape[1]}, y = {len(cells)}, rule = {rule}\n{body}!\n".encode()
