"""Text from the bytes of a file, however it was saved. Only this module knows chardet."""

from collections.abc import Sequence

from sheetlife.errors import InputError
from sheetlife.files import PathLike, read_bytes
from sheetlife.messages import message

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
"""These are told for certain. Any other encoding is a guess."""

_USUAL = (*UNICODE, "cp1251")
"""A pattern or a theme has too few words to choose between code pages by."""


def read_text(path: PathLike, *, limit: int) -> str:
    """A file's text, as `decode` gives it, refused if it is longer than `limit` bytes."""
    return decode(read_bytes(path, limit=limit), str(path))


def decode(data: bytes, source: str, encoding: str | None = None) -> str:
    """Text from Unicode or Windows-1251, or else `encoding`, with every line ending a newline."""
    encoding = encoding or encoding_of(data, _USUAL)
    if encoding is None:
        raise InputError(message("decoding.not_text", source=source))
    try:
        return with_newlines(data.decode(encoding).removesuffix("\x1a"))
    except UnicodeDecodeError:  # it is cut short, or belies its byte order mark
        raise InputError(message("decoding.not_text", source=source)) from None


def encoding_of(data: bytes, among: Sequence[str] | None = None) -> str | None:
    """The likeliest encoding, of all or of those given. None if the bytes are no text."""
    import chardet

    return chardet.detect(
        data.removesuffix(b"\x1a"),  # DOS editors end a file with Ctrl-Z
        max_bytes=len(data) + 1,
        include_encodings=among,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]


def with_newlines(text: str) -> str:
    """The line endings of Windows and of old Macs, as newlines."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
