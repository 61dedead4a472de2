"""Has typst set the pages. Only this module knows it.

A template gets its content as JSON, never as markup, so that no name can act as code. Only the
fonts that come with typst or with the template are used, so the pages are alike on any machine.
"""

import json
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

from sheetlife import optional
from sheetlife.errors import InputError
from sheetlife.files import PathLike, guard, read_bytes
from sheetlife.files.decoding import read_text
from sheetlife.messages import message
from sheetlife.templates import TEMPLATES

_OURS = TEMPLATES / "handout"
_ASSETS = (".png", ".jpg", ".jpeg", ".svg", ".ttf", ".otf")
_LONGEST_FILE = 50_000_000
_LONGEST_WORKSHEET, _LETTER_WIDTH = 10, 612

_SURELY_PRINTABLE = re.compile("[ -~¡-ſЀ-џ–—‘’“”№]*")
_PROBE = b"""#import "style.typ": fonts
#set document(date: datetime(year: 2000, month: 1, day: 1))
#text(font: fonts, sys.inputs.text)"""

_CACHE_LIFE = 11
"""typst keeps all that it has laid out until so many later documents have not used it."""


@dataclass(frozen=True)
class Typesetter:
    """Sets documents from one set of templates."""

    folder: Path
    """Holds our templates, with the teacher's in their place."""
    template: PathLike | None

    def pdf(self, document: str, content: Mapping[str, object]) -> bytes:
        """`document` is a template's name, without `.typ`."""
        pdf: bytes = self._set(document, content, pdf_standards=["1.7"])
        return pdf

    def pictures(self, document: str, content: Mapping[str, object], ppi: float) -> list[bytes]:
        """A PNG for each page."""
        pages = self._set(document, content, format="png", ppi=ppi)
        return pages if isinstance(pages, list) else [pages]

    def free_memory(self) -> None:
        """A page costs typst about 2 MB, which it would keep long after the document is done."""
        (self.folder / "_empty.typ").write_bytes(b"")
        for _ in range(_CACHE_LIFE):
            self._compile("_empty.typ", {})

    def mentions(self, document: str, text: str) -> bool:
        """Tells a template that was copied from an earlier release by what it lacks or has."""
        return text in (self.folder / f"{document}.typ").read_text("utf-8")

    def use_ours(self, document: str) -> None:
        """Set the teacher's template for one document aside."""
        name = f"{document}.typ"
        (self.folder / name).write_bytes((_OURS / name).read_bytes())

    def has_glyphs(self, text: str) -> bool:
        """Whether the fonts can print all of a text."""
        if _SURELY_PRINTABLE.fullmatch(text):
            return True
        (self.folder / "_probe.typ").write_bytes(_PROBE)
        try:
            # PDF/A forbids a missing glyph, where a plain PDF would show a box.
            self._compile("_probe.typ", {"text": text}, pdf_standards=["a-2b"])
        except RuntimeError:
            return False
        return True

    def _set(self, document: str, content: Mapping[str, object], **output: Any) -> Any:
        try:
            return self._compile(f"{document}.typ", {"content": json.dumps(content)}, **output)
        except RuntimeError as error:
            facts = {"template": self.template or _OURS, "cause": str(error)}
            if place := re.search(r"([^\s/\\]+\.typ):(\d+)", getattr(error, "diagnostic", "")):
                fault = message("handout.template_fault_at", file=place[1], line=place[2], **facts)
            else:
                fault = message("handout.template_fault", file=f"{document}.typ", **facts)
            raise InputError(fault) from None

    def _compile(self, source: str, inputs: dict[str, str], **output: Any) -> Any:
        return optional.require("typst").compile(
            str(self.folder / source),
            root=str(self.folder),
            font_paths=[str(self.folder)],
            ignore_system_fonts=True,
            sys_inputs=inputs,
            **output,
        )


@contextmanager
def open_typesetter(
    template: PathLike | None = None, more: Path | None = None
) -> Iterator[Typesetter]:
    """`more` is another folder of our templates, which may import the handout's."""
    optional.require("typst")
    ours = _files_in(_OURS) | (_files_in(more) if more else {})
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name, file in (ours | _teachers_files(template)).items():
            if name.endswith(".typ"):  # typst reads only UTF-8
                content = read_text(file, limit=_LONGEST_FILE).encode()
            else:
                content = read_bytes(file, limit=_LONGEST_FILE)
            (Path(folder) / name).write_bytes(content)
        yield Typesetter(Path(folder), template)


def count_pages(pdf: bytes) -> int:
    """For the part that follows, which goes on numbering them."""
    from pypdf import PdfReader

    return len(PdfReader(BytesIO(pdf)).pages)


def first_pages(pdf: Path) -> tuple[str, str]:
    """The text of as many pages as a worksheet may have, if any, and their paper."""
    from pypdf import PdfReader
    from pypdf.errors import PyPdfError

    try:
        pages = PdfReader(pdf).pages[:_LONGEST_WORKSHEET]
        text = " ".join(word for page in pages for word in page.extract_text().split())
        return text, "letter" if round(pages[0].mediabox.width) == _LETTER_WIDTH else "a4"
    except (OSError, PyPdfError, IndexError):
        return "", "a4"


def joined(pdfs: Sequence[bytes]) -> bytes:
    """One PDF of them all, with the first one's title."""
    if len(pdfs) == 1:
        return pdfs[0]
    from pypdf import PdfReader, PdfWriter

    writer, whole = PdfWriter(), BytesIO()
    for pdf in pdfs:
        writer.append(BytesIO(pdf))
    writer.add_metadata(PdfReader(BytesIO(pdfs[0])).metadata or {})
    writer.write(whole)
    return whole.getvalue()


def copy_handout_templates(folder: PathLike, *, force: bool = False) -> None:
    """Put the handout's typst templates in a folder, to be edited and used as `template`.

    Without `force`, a copy that someone has changed is kept beside the new one.
    """
    guard.make_folder(Path(folder))
    for name, template in _files_in(_OURS).items():
        with guard.writing(Path(folder) / name, force) as copy:
            copy.write(template.read_bytes())


def _teachers_files(template: PathLike | None) -> dict[str, Path]:
    """A lone file takes the place of its namesake, or else of the worksheets."""
    if template is None:
        return {}
    path, ours = Path(template), _files_in(_OURS)
    if path.is_dir():
        theirs = _files_in(path)
        if not theirs:
            raise InputError(message("handout.no_templates", template=template, names=list(ours)))
        return theirs
    if path.suffix.lower() != ".typ":
        raise InputError(message("handout.not_a_template", template=template))
    return {path.name if path.name in ours else "worksheets.typ": path}


def _files_in(folder: Path) -> dict[str, Path]:
    files = sorted(folder.glob("*.*"))
    return {file.name: file for file in files if file.suffix.lower() in (".typ", *_ASSETS)}
