"""Writes a zip from streams of unknown length.

`zipfile` knows only zlib, with which a large book takes a quarter longer to build than with isal.
It must also be told before a part whether it will need 64 bits, and Excel is reported to reject a
zip that has them without need.
"""

import struct
from collections.abc import Iterable
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipInfo

deflate: Any
try:
    from isal import isal_zlib as deflate
except ImportError:  # it has no wheel for some machines
    import zlib as deflate

LARGEST_PLAIN = 2**32 - 2
"""The size of a part in bytes. A larger one takes the 64-bit form."""

_LEVEL = 2
_RAW_STREAM = -15
_KEPT_IN_MEMORY = 1 << 22
_FIRST_DAY = 1 << 5 | 1
"""1 January 1980, so that the same parts give the same bytes."""
_NAME_IS_UTF8 = 1 << 11
_SEE_ZIP64 = 0xFFFFFFFF


class ZipWriter:
    """For an archive under 4 GB, which the limits on a workbook ensure."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._entries: list[ZipInfo] = []

    def add(self, name: str, content: Iterable[bytes], compress: bool = True) -> None:
        entry = ZipInfo(name)
        entry.compress_type = ZIP_DEFLATED if compress else ZIP_STORED
        entry.CRC, entry.header_offset = 0, self._file.tell()
        packer = deflate.compressobj(_LEVEL, wbits=_RAW_STREAM)
        with SpooledTemporaryFile(_KEPT_IN_MEMORY) as packed:
            for piece in content:
                entry.CRC = deflate.crc32(piece, entry.CRC)
                entry.file_size += len(piece)
                packed.write(packer.compress(piece) if compress else piece)
            packed.write(packer.flush() if compress else b"")
            entry.compress_size = packed.tell()
            self._file.write(b"PK\3\4" + b"".join(_description(entry)))
            packed.seek(0)
            copyfileobj(packed, self._file)
        self._entries.append(entry)

    def infolist(self) -> list[ZipInfo]:
        """The parts so far, as `ZipFile` lists them."""
        return self._entries

    def finish(self) -> None:
        """Write the directory."""
        start = self._file.tell()
        for entry in self._entries:
            numbers, name_and_extra = _description(entry)
            made_by, place = numbers[:2], struct.pack("<10xI", entry.header_offset)
            self._file.write(b"PK\1\2" + made_by + numbers + place + name_and_extra)
        count, size = len(self._entries), self._file.tell() - start
        self._file.write(b"PK\5\6" + struct.pack("<4x2H2I2x", count, count, size, start))


def _description(entry: ZipInfo) -> tuple[bytes, bytes]:
    """What a part's header and its line in the directory have in common."""
    version, sizes, extra = 20, (entry.compress_size, entry.file_size), b""
    if max(sizes) > LARGEST_PLAIN:
        extra = struct.pack("<2H2Q", 1, 16, entry.file_size, entry.compress_size)
        version, sizes = 45, (_SEE_ZIP64, _SEE_ZIP64)
    name = entry.filename.encode()
    how = version, 0 if name.isascii() else _NAME_IS_UTF8, entry.compress_type, 0, _FIRST_DAY
    return struct.pack("<5H3I2H", *how, entry.CRC, *sizes, len(name), len(extra)), name + extra
