"""Run-length encoding, the format of Golly and LifeWiki: `x = 3, y = 3` and `bo$2bo$3o!`."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from sheetlife.errors import InputError
from sheetlife.feedback import notices
from sheetlife.life import Board, Colony, PlaneColony
from sheetlife.life.rule import colours_cells
from sheetlife.life.universe import MAX_CELLS
from sheetlife.messages import message
from sheetlife.patterns import geometry, golly
from sheetlife.patterns.complaints import blaming, excerpt, line_at
from sheetlife.patterns.formats import drawing, runs
from sheetlife.patterns.pattern import Habitat, Pattern

_LINE_LENGTH = 70

_HEADER = re.compile(r"^[ \t]*+(?:[xyх]|rule)[ \t]*+=.*", re.MULTILINE | re.IGNORECASE)
# Such as a forum's [code]. Passed over as a title, the line would take the rule with it.
_BEFORE_HEADER = re.compile(r"^.{1,80}?(?=x *+= *+[0-9]++ *+, *+y *+=)", re.MULTILINE)
_SIZE = re.compile(r"[\s,;]*+([xyху])\s*+=\s*+([0-9]{1,18})(?![0-9.])", re.IGNORECASE)
_RULE = re.compile(r"[\s,;]*+rule\s*+=(.*)", re.IGNORECASE)
# `#R` may give a position instead, and either may begin a comment.
_OLD_RULE = re.compile(r"^[ \t]*+#[rR][ \t]++(\S*/\S*|[BbSs][0-9]\S*|\S*Life\S*$)", re.MULTILINE)
_POSITION = re.compile(r"#CXRLE\s[^#\n]*?Pos\s*+=\s*+(-?[0-9]{1,99})\s*+,\s*+(-?[0-9]{1,99})")
_GENERATION = re.compile(r"#CXRLE\s[^#\n]*?Gen\s*+=\s*+([0-9]{1,99})")
_COMMENT = re.compile(r"^[ \t]*+#.*", re.MULTILINE)

# Without a header, it takes a line of runs that could not be a row of a drawing.
_RUNS = re.compile(r"^(?=[0-9 \t]*+[boо$])[0-9boо$ \t]++(?:!|$)", re.MULTILINE)
_NO_DRAWING = re.compile(r"[b$!]|[2-9][oо]")

# Some collections mark cells of interest with x, y and z.
_TWO_STATES = dict.fromkeys("oOоОAxyz*х", "o") | dict.fromkeys("b.", "b")
_CAPITALS = _TWO_STATES | {"B": "b"}
_ODD_STATES = _TWO_STATES | runs.ODD_STATES


def recognises(text: str) -> bool:
    """By its header, or by a line of runs."""
    lines = (match[0] for match in _RUNS.finditer(text))
    return bool(_HEADER.search(text)) or any(map(_NO_DRAWING.search, lines))


def read(text: str) -> Pattern:
    """The first pattern of the text, placed in its universe as Golly places it."""
    # Comments are emptied, not removed, so that lines keep their numbers.
    bare = _COMMENT.sub("", text)
    if not _HEADER.search(bare):
        bare = _BEFORE_HEADER.sub("", bare, count=1)
    header, first_runs = _HEADER.search(bare), _RUNS.search(bare)
    if header and first_runs and "!" in bare[first_runs.start() : header.start()]:
        header = None  # it belongs to a second pattern, after the end of the first
    start = header.end() if header else first_runs.start() if first_runs else 0
    while header and (more := _HEADER.match(bare, start + 1)):
        start = more.end()  # a header that was broken across lines
    preamble = "\n".join(text.split("\n", bare.count("\n", 0, start) + 1)[:-1])

    with blaming(line_at(bare, header.start() if header else 0)):
        size, spelling = _parse_header(bare[header.start() : start] if header else "")
        if not spelling and (old := _OLD_RULE.search(preamble)):
            spelling = old[1]
        habitat = golly.parse_habitat(spelling) if spelling else Habitat()
    # A frame past the limit is dropped, for the cells themselves may need far less.
    frame = (0, 0) if max(*size, size[0] * size[1]) > MAX_CELLS else size

    if position := _POSITION.search(preamble):
        origin = int(position[2]), int(position[1])
    else:
        origin = golly.rle_origin(size, habitat)

    end = bare.find("!", start)
    if end < 0 and "\n" in bare[start:].strip() and not re.search("[$b2-9]", bare[start:]):
        # With no runs and no row ends, this is a drawing under an RLE's header.
        lines_above = "\n" * bare.count("\n", 0, start)
        return golly.placed(drawing.read(lines_above + bare[start:]).cells, habitat, origin)
    body = _body(bare, start, len(bare) if end < 0 else end, colours_cells(spelling))
    cells, rows_drawn = runs.decode(body, frame)
    if end < 0 and rows_drawn < size[0]:
        notices.warning(message("formats.unfinished_rle", drawn=rows_drawn, rows=size[0]))

    noted = golly.parse_note(preamble)
    if noted and habitat == Habitat(rule=noted.rule):
        pattern = golly.placed_as_noted(cells, noted)
    else:
        pattern = golly.placed(cells, habitat, origin)
    generation = _GENERATION.search(preamble)
    return replace(pattern, generation=int(generation[1]) if generation else 0)


def _parse_header(header: str) -> tuple[tuple[int, int], str]:
    """The rows and columns that it claims, and its rule."""
    rows = cols = position = 0
    while match := _SIZE.match(header, position):
        if match[1].lower() in "xх":
            cols = int(match[2])
        else:
            rows = int(match[2])
        position = match.end()
    if match := _RULE.fullmatch(header, position):
        return (rows, cols), match[1].strip().strip(",;\"'")
    if rest := header[position:].strip(",; \t"):
        raise InputError(message("formats.bad_header", text=excerpt(rest)))
    return (rows, cols), ""


def _body(text: str, start: int, end: int, coloured: bool) -> bytes:
    """The runs in `b`, `o` and `$` alone, with every count known to be sound."""
    body = text[start:end]
    in_capitals = "O" in body and not re.search(r"[.Aob]", body)
    tags = _ODD_STATES if coloured else _CAPITALS if in_capitals else _TWO_STATES

    if stray := runs.stray(body, tags):
        with blaming(line_at(text, start + stray.start())):
            if re.match("[B-X]", stray[0]) and not re.match(r"[A-Z][a-z]", body[stray.start() :]):
                raise InputError(message("formats.third_state", tag=stray[0]))
            raise InputError(message("formats.stray_tag", tag=stray[0]))
    return runs.compact(text, start, end, tags)


def write(colony: Colony | PlaneColony) -> bytes:
    """A whole universe is the frame, so that every cell keeps its place in any program."""
    if isinstance(colony, PlaneColony):
        top, left = colony.places.min(axis=0).tolist() if colony.population else (0, 0)
        return f"{_position(top, left, colony.generation)}\n{as_text(colony)}\n".encode()
    universe = colony.universe
    cells = geometry.sheared(colony.board, universe.grid, wrap=universe.wraps)
    rule = golly.spell(universe)
    lines = [_position(-(universe.rows // 2), -(universe.cols // 2), colony.generation)]
    if rule is None:
        notices.info(message("patterns.no_edges_in_golly"))
        lines.append(f"#C {golly.note(universe)}")
    return "\n".join([*lines, _with_header(cells, rule or universe.rule), ""]).encode()


def as_text(colony: PlaneColony) -> str:
    """A header with the rule, and the runs."""
    return _with_header(geometry.scattered(*colony.places.T), colony.rule)


def _position(top: int, left: int, generation: int) -> str:
    return f"#CXRLE Pos={left},{top}" + (f" Gen={generation}" if generation else "")


def _with_header(cells: Board, rule: object) -> str:
    lines = re.findall(rf".{{0,{_LINE_LENGTH - 1}}}\D", "".join(_encoded(cells)) + "!")
    return "\n".join([f"x = {cells.shape[1]}, y = {cells.shape[0]}, rule = {rule}", *lines])


def _encoded(cells: Board) -> Iterator[str]:
    def run(count: int, tag: str) -> str:
        return f"{count}{tag}" if count > 1 else tag * count

    previous = 0
    for row in np.flatnonzero(cells.any(axis=1)).tolist():
        changes = np.flatnonzero(np.diff(cells[row], prepend=False, append=False))
        counts = np.diff(changes, prepend=0).tolist()
        yield run(row - previous, "$") + "".join(run(n, "bo"[i % 2]) for i, n in enumerate(counts))
        previous = row
