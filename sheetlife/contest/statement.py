"""The problem's statement: in LaTeX, which the package format asks for, and as a PDF."""

import re
from collections.abc import Sequence

from sheetlife.classroom.typesetting import open_typesetter
from sheetlife.contest import programs
from sheetlife.messages import fill
from sheetlife.templates import wording

_LATEX_SIGNS = str.maketrans({"≤": r"$\le$", "×": r"$\times$", "−": "$-$"})


def as_latex(lang: str) -> str:
    """The judge adds the limits and the samples."""
    words = wording(lang, "contest")["statement"]
    paragraphs = [rf"\problemname{{{words['title']}}}", *words["story"]]
    for section in words["sections"]:
        paragraphs += [rf"\section*{{{section['heading']}}}", *section["paragraphs"]]
    text = "\n\n".join(paragraphs).translate(_LATEX_SIGNS)
    return re.sub(r"`([^`]*)`", r"\\texttt{\1}", text) + "\n"


def as_pdf(lang: str, samples: Sequence[tuple[str, str]], seconds: int) -> bytes:
    """`samples` are tasks with their answers."""
    words = wording(lang, "contest")["statement"]
    limit = fill(words["time_limit"], lang, seconds=seconds)
    with open_typesetter(more=programs.FOLDER) as typesetter:
        content = {"lang": lang, "words": words, "limit": limit, "samples": samples}
        return typesetter.pdf("statement", content)
