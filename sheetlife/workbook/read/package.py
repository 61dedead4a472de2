"""The zip around a workbook's XML. Whatever is not a sound workbook is refused here, by cause."""

import io
import os
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Literal, Self, cast
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers import expat

from sheetlife.errors import InputError, LimitError
from sheetlife.files import PathLike, read_bytes, read_stream
from sheetlife.messages import message

MAX_UNPACKED = 5_000_000_000
MAX_PACKED = 1_000_000_000
MAX_RATIO = 250
"""How many times a large part may shrink. Real sheets stay under 100; a bomb is near 1,000."""
MAX_ELEMENT = 64_000_000
"""Bytes of XML that are held at once: one row, or one part that has no rows."""

_LARGE_PART = 10_000_000
_CHUNK = 1 << 16
_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_BEGINNINGS = {
    b"%PDF": "reading.a_pdf",
    b"\x89PNG": "reading.a_picture",
    b"\xff\xd8\xff": "reading.a_picture",
    b"GIF8": "reading.a_picture",
    b"Rar!": "reading.a_rar",
    b"7z\xbc\xaf": "reading.a_7zip",
    b"\x1f\x8b": "reading.a_gzip",
    b"<": "reading.plain_xml",
}
_TELLTALE_PARTS = {
    "word/document.xml": "reading.a_word_document",
    "ppt/presentation.xml": "reading.a_presentation",
    "xl/workbook.bin": "reading.an_xlsb",
    "index/document.iwa": "reading.a_numbers_document",
    "content.xml": "reading.other_opendocument",
}
_ZIP_FAILURES = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError)


class RefusedError(InputError):
    """A file that is no sound workbook. The message already names the file."""


class Package:
    """A workbook's zip, whose parts are read as XML."""

    def __init__(self, source: str, archive: zipfile.ZipFile) -> None:
        self.source, self._archive = source, archive
        self._parts = {_normal(info.filename): info for info in archive.infolist()}

    @classmethod
    def open(cls, file: PathLike | BinaryIO, name: str | None = None) -> Self:
        """Open a path or a binary stream, or refuse it. `name` is what messages call it."""
        if isinstance(file, str | os.PathLike):
            path, data = name or str(file), read_bytes(file, limit=MAX_PACKED)
        else:
            own_name = getattr(file, "name", None)
            path = name or (own_name if isinstance(own_name, str) else "<stream>")
            if isinstance(file, io.TextIOBase) or not hasattr(file, "read"):
                raise InputError(message("reading.not_binary", source=path))
            data = read_stream(file, path, limit=MAX_PACKED)
        if not data.startswith(b"PK"):
            raise InputError(
                message("reading.refused", source=path, cause=_what_instead(data, Path(path).name))
            )
        with _unzipping(str(path)):
            package = cls(str(path), zipfile.ZipFile(io.BytesIO(data)))
        package._require_sound()
        suffix = Path(path).suffix.lower()
        if suffix in {"ods": (".xlsx", ".xlsm"), "xlsx": (".ods",)}[package.format]:
            raise package.refusal(message("reading.renamed", format=package.format, suffix=suffix))
        return package

    @property
    def format(self) -> Literal["xlsx", "ods"]:
        if "content.xml" in self and b"spreadsheet" in self._head("mimetype", b"spreadsheet"):
            return "ods"
        other = next((what for part, what in _TELLTALE_PARTS.items() if part in self), None)
        if "_rels/.rels" in self and other is None:
            return "xlsx"
        raise self.refusal(message("reading.other_zip", what=message(other or "reading.a_zip")))

    @property
    def parts(self) -> Collection[str]:
        """The names of its parts, in small letters."""
        return self._parts.keys()

    def __contains__(self, part: str) -> bool:
        return _normal(part) in self._parts

    def refusal(self, cause: str) -> InputError:
        return RefusedError(message("reading.refused", source=self.source, cause=cause))

    def damage(self, detail: str) -> InputError:
        return self.refusal(message("reading.damaged", detail=detail))

    def root(self, part: str) -> Element:
        """The whole of a small part."""
        elements = self._elements(part, self.chunks(part), lambda tag: True, whole=True)
        return deque(elements, maxlen=1)[0]

    def stream(
        self, part: str, tags: Collection[str], chunks: Iterable[bytes] | None = None
    ) -> Iterator[Element]:
        """Each element with one of these tags, once it is complete. It is emptied afterwards.

        `chunks` are read in place of the part's own.
        """
        for element in self._elements(part, chunks or self.chunks(part), tags.__contains__):
            yield element
            element.clear()

    def _elements(
        self,
        part: str,
        chunks: Iterable[bytes],
        is_wanted: Callable[[str], bool],
        *,
        whole: bool = False,
    ) -> Iterator[Element]:
        parser: XMLPullParser[Element] = XMLPullParser(("end",))
        prolog, held = _Prolog(), 0
        for chunk in chain(chunks, [b""]):
            try:
                has_doctype = prolog.declares_a_type(chunk)
                if not has_doctype:
                    parser.feed(chunk) if chunk else parser.close()
                ended = cast(Iterator[tuple[str, Element]], parser.read_events())
                wanted = [element for _, element in ended if is_wanted(element.tag)]
            except (ParseError, expat.ExpatError, LookupError, ValueError) as error:
                raise self.damage(message("reading.bad_xml", part=part, error=str(error))) from None
            if has_doctype:
                raise self.refusal(message("reading.doctype", part=part))
            held = 0 if wanted and not whole else held + len(chunk)
            if held > MAX_ELEMENT:
                raise LimitError(
                    message(
                        "reading.huge_element", source=self.source, part=part, limit=MAX_ELEMENT
                    )
                )
            yield from wanted

    def chunks(self, part: str, size: int = _CHUNK) -> Iterator[bytes]:
        """A part's bytes, a piece at a time."""
        if part not in self:
            raise self.damage(message("reading.part_missing", part=part))
        with _unzipping(self.source), self._archive.open(self._parts[_normal(part)]) as file:
            while chunk := file.read(size):
                yield chunk

    def _head(self, part: str, default: bytes = b"") -> bytes:
        return next(self.chunks(part), b"") if part in self else default

    def _require_sound(self) -> None:
        parts = self._archive.infolist()
        unpacked = sum(part.file_size for part in parts)
        if unpacked > MAX_UNPACKED:
            raise LimitError(
                message("reading.huge", source=self.source, size=unpacked, limit=MAX_UNPACKED)
            )
        for part in parts:
            if part.flag_bits & 1:
                raise self.refusal(message("reading.encrypted"))
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise self.damage(message("reading.odd_packing", part=part.filename))
            is_xml = part.filename.lower().endswith((".xml", ".rels"))
            if is_xml and part.file_size > max(_LARGE_PART, MAX_RATIO * part.compress_size):
                raise LimitError(
                    message(
                        "reading.bomb",
                        source=self.source,
                        part=part.filename,
                        packed=part.compress_size,
                        size=part.file_size,
                        limit=MAX_RATIO,
                    )
                )
        if b"encryption-data" in self._head("META-INF/manifest.xml"):
            raise self.refusal(message("reading.encrypted"))


class _Prolog:
    """Watches what comes before a part's first element, which is where entities are declared."""

    def __init__(self) -> None:
        self._seen: list[str] = []
        self._parser = expat.ParserCreate()
        if hasattr(self._parser, "SetReparseDeferralEnabled"):
            self._parser.SetReparseDeferralEnabled(False)  # or it lags behind the real parser
        self._parser.StartDoctypeDeclHandler = lambda *_: self._stop("doctype")
        self._parser.StartElementHandler = lambda *_: self._stop("element")

    def declares_a_type(self, chunk: bytes) -> bool:
        if not self._seen:
            with suppress(StopIteration):
                self._parser.Parse(chunk)
        return "doctype" in self._seen

    def _stop(self, what: str) -> None:
        self._seen.append(what)
        raise StopIteration


@contextmanager
def _unzipping(source: str) -> Iterator[None]:
    try:
        yield
    except (*_ZIP_FAILURES, ValueError):
        raise RefusedError(message("reading.cut_short", source=source)) from None


def _normal(part: str) -> str:
    return part.replace("\\", "/").lstrip("/").lower()


def _what_instead(data: bytes, name: str) -> str:
    if not data:
        return message("reading.empty")
    if name.startswith(("~$", ".~lock.")):
        return message("reading.lock_file")
    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            return message("reading.encrypted")
        return message("reading.old_xls")
    head = data[:512].removeprefix(b"\xef\xbb\xbf").lstrip()
    what = next((what for start, what in _BEGINNINGS.items() if head.startswith(start)), None)
    if what is None and b"\0" not in head:
        what = "reading.plain_text"
    return message("reading.other_file", what=message(what)) if what else message("reading.unknown")
