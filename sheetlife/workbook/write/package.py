"""The zip around a workbook: the same bytes every time, and a seal that any re-save breaks.

The seal is a digest of all the other parts, kept in the part that holds the document's
properties. An unbroken one shows that the file holds nothing but what sheetlife wrote.
"""

import hashlib
import zlib
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

BLANK_SEAL = "sheetlife:unsealed"
"""What a writer puts among the document's properties, where the seal is to go."""

_PROPERTIES = ("docProps/core.xml", "meta.xml")
_LONGEST_PROPERTIES = 1 << 16
_COMPRESSION = 2
_HUGE = 3_000_000
"""Cells whose XML may pass 2 GB. That takes a form of zip which older programs cannot read."""


class Part(NamedTuple):
    name: str
    content: Iterable[bytes]
    cells: int = 0


def unzip(package: BytesIO) -> dict[str, bytes]:
    with ZipFile(package) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_package(file: BinaryIO, parts: Iterable[Part]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=_COMPRESSION) as archive:
        for part in sorted(parts, key=lambda part: part.name in _PROPERTIES):
            content = part.content
            if part.name in _PROPERTIES:
                content = [b"".join(content).replace(BLANK_SEAL.encode(), _seal(archive))]
            # ODF wants `mimetype` readable as it lies, and a bare ZipInfo is not compressed.
            entry = ZipInfo(part.name) if part.name == "mimetype" else part.name
            with archive.open(entry, "w", force_zip64=part.cells > _HUGE) as member:
                member.writelines(content)


def is_sealed(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            for name in set(_PROPERTIES).intersection(archive.namelist()):
                with archive.open(name) as properties:
                    return _seal(archive) in properties.read(_LONGEST_PROPERTIES)
    except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error):
        pass  # whatever this file is, it is not as we left it
    return False


def _seal(archive: ZipFile) -> bytes:
    listing = "".join(
        f"{entry.filename} {entry.file_size} {entry.CRC}\n"
        for entry in archive.infolist()
        if entry.filename not in _PROPERTIES
    )
    return b"sheetlife:" + hashlib.sha256(listing.encode()).hexdigest()[:32].encode()
