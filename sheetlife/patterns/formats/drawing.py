"""A grid drawn in characters, a line a row. Plaintext `.cells` is one with `!` comments."""

import re
import unicodedata
from itertools import pairwise

from sheetlife.errors import InputError
from sheetlife.feedback import notices
from sheetlife.life import Colony, PlaneColony
from sheetlife.messages import message
from sheetlife.patterns import geometry, golly
from sheetlife.patterns.complaints import blaming, line_at
from sheetlife.patterns.formats import marks
from sheetlife.patterns.pattern import Habitat, Pattern

_ROW = re.compile(rf"[{re.escape(marks.LIVE + marks.DEAD + marks.UNKNOWN)}\s]++")
_DEAD = re.compile(f"[{re.escape(marks.DEAD + marks.UNKNOWN)}]")
_LIVE_BUT_HASH = re.compile(f"[{re.escape(marks.LIVE.replace('#', ''))}]")
_SPACED = re.compile(r"\S(?:\s++\S)*+")
_SIZE = re.compile(r"([0-9]{1,9})(?:\s*+[x×]\s*+|\s++)([0-9]{1,9})")
_RULE = re.compile(r"^[!# \t]*+(?:rule|правило) *+[:=] *+(\S++) *+$", re.MULTILINE | re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{3}")


def read(text: str) -> Pattern:
    """The grid, without the title and the comments around it."""
    # A word processor turns three dots into one character; this turns them back.
    lines = dict(enumerate(unicodedata.normalize("NFKC", text).split("\n"), start=1))
    comments = [line for line in lines.values() if line.lstrip().startswith("!")]
    rows = _without_spaces(_grid(_without_comments(lines)))
    cells, unknown = marks.box(rows), marks.unknown_cells(rows)
    if unknown is None and (noted := golly.parse_note("\n".join(comments))):
        return golly.placed_as_noted(cells, noted)
    habitat = Habitat()
    if rule := _RULE.search(text):
        with blaming(line_at(text, rule.start())):
            habitat = golly.parse_habitat(rule[1])
    return Pattern(cells, habitat, sheared=bool(comments) and unknown is None, unknown=unknown)


def _without_comments(lines: dict[int, str]) -> dict[int, str]:
    """`#` begins a comment too, unless the cells are drawn with it."""
    drawn_otherwise = any(
        "#" not in line and _ROW.fullmatch(line) and _LIVE_BUT_HASH.search(line)
        for line in lines.values()
    )

    def is_comment(line: str) -> bool:
        if line.startswith("#"):
            return bool(_WORD.search(line)) or (drawn_otherwise and not _DEAD.search(line))
        return line.startswith("!")

    return {n: line.rstrip() for n, line in lines.items() if not is_comment(line.lstrip())}


def _grid(lines: dict[int, str]) -> dict[int, str]:
    """The rows, empty ones included, without the title above them and the words below."""
    rows = {number: line for number, line in lines.items() if _ROW.fullmatch(line)}
    _drop_ornaments(rows)
    if not rows:
        raise InputError(message("formats.no_pattern"))
    first, last, alphabet = min(rows), max(rows), set().union(*rows.values()) - {" "}
    for number, line in lines.items():
        if line and not _ROW.fullmatch(line) and (first < number < last or _is_row(line, alphabet)):
            stray = next(mark for mark in line if not _ROW.fullmatch(mark))
            column = line.index(stray) + 1
            raise InputError(message("formats.stray_mark", line=number, column=column, mark=stray))
    grid = {number: line for number, line in lines.items() if first <= number <= last}
    _weigh_empty_rows(grid)
    return grid


def _drop_ornaments(rows: dict[int, str]) -> None:
    """A line under the title, or a size such as `10 10`, is made of marks and is still no row."""
    numbers = list(rows)
    for number in {*numbers[:1], *numbers[-1:]} if len(rows) > 1 else ():
        line, others = rows[number].strip(), [rows[n] for n in numbers if n != number and n in rows]
        size = _SIZE.fullmatch(line)
        shape = {len(others), max((len("".join(row.split())) for row in others), default=0)}
        underline = set(line) in ({"-"}, {"_"}) and any("." in row or "0" in row for row in others)
        if underline or (size and max(shape) > 1 and set(map(int, size.groups())) == shape):
            del rows[number]


def _is_row(line: str, alphabet: set[str]) -> bool:
    """Whether a line above or below the grid is a row with a slip in it, and not a title."""
    written = "".join(line.split())
    if len(written) > 1 and len(set(written)) == 1:
        return written.isalpha()
    if _WORD.search(line) or _SIZE.fullmatch(line.strip()):
        return False
    return 2 * sum(mark in alphabet | {".", "*"} for mark in written) >= len(written)


def _weigh_empty_rows(grid: dict[int, str]) -> None:
    """An empty line is a dead row. That is doubtful where all dead cells are written out."""
    drawn = {number: row.strip() for number, row in grid.items() if row}
    written_out = any(row[-1] in marks.DEAD for row in drawn.values())
    if len(drawn) == len(grid) or not written_out or len(set(map(len, drawn.values()))) > 1:
        return
    empty = min(grid.keys() - drawn.keys())
    if len(drawn) > 2 and all(below - above == 2 for above, below in pairwise(drawn)):
        raise InputError(message("formats.double_spaced", line=empty))
    notices.warning(message("formats.empty_row", line=empty))


def _without_spaces(grid: dict[int, str]) -> dict[int, str]:
    """Spaces indent, or part the cells, or in a drawing with no dead marks are dead cells."""
    rows = {number: line.lstrip() for number, line in grid.items()}
    indents = {number: len(grid[number]) - len(row) for number, row in rows.items() if row}
    margin = min(indents.values())
    aligned = margin == max(indents.values())
    spaced = all(_SPACED.fullmatch(row) for row in rows.values() if row)
    parted = (spaced and aligned) or any("\t" in line[margin:] for line in grid.values())
    if not parted and not any(map(_DEAD.search, rows.values())):
        return {number: re.sub(r"\s", " ", line[margin:]) for number, line in grid.items()}

    ragged = len({len(row) for row in rows.values() if row}) > 1
    for number, row in rows.items():
        gap = not spaced and len(row.split()) > 1
        if gap or (row and ragged and indents[number] > margin and row[0] in marks.LIVE):
            raise InputError(message("formats.doubtful_space", line=number))
    return {number: "".join(row.split()) for number, row in rows.items()}


def write_text(colony: Colony) -> bytes:
    """The board in `*` and `.`, and nothing else."""
    return marks.lines(colony.board, ".", "*")


def write_cells(colony: Colony | PlaneColony) -> bytes:
    """Plaintext in Golly's columns, with the universe, or on the plane the rule, in a comment."""
    board = (colony if isinstance(colony, Colony) else colony.on_board()).board
    cells = geometry.sheared(board, colony.rule.grid, wrap=False)
    note = golly.note(colony.universe) if isinstance(colony, Colony) else f"Rule: {colony.rule}"
    return f"!{note}\n".encode() + marks.lines(cells, ".", "O")
