"""Copes with the standard streams that people have: old code pages, closed pipes, or none."""

import codecs
import errno
import io
import os
import sys
from contextlib import suppress

_RESPELL = "sheetlife.respell"
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_LATIN = "a b v g d e yo zh z i y k l m n o p r s t u f kh ts ch sh shch ' y ' e yu ya"
_STAND_INS = {
    **dict(zip(_RUSSIAN, _LATIN.split(), strict=True)),
    **dict(zip(_RUSSIAN.upper(), _LATIN.title().split(), strict=True)),
    **dict(zip("×–—−«»“”‘’·", 'x---""""\'\'.', strict=True)),
}


def prepare() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # under pythonw, or a service
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
    codecs.register_error(_RESPELL, _respell)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe a legacy code page, which may have no Cyrillic and no ×.
            keeps_encoding = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if keeps_encoding else "utf-8", errors=_RESPELL)


def can_print(text: str) -> bool:
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "replace").decode(encoding) == text


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


def abandon_output() -> None:
    """Otherwise Python tries to write it again on its way out, and complains."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _respell(error: UnicodeError) -> tuple[str, int]:
    """The nearest ASCII for a character that the code page lacks."""
    from unicodedata import normalize

    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start]
    unaccented = normalize("NFKD", lacking).encode("ascii", "ignore").decode()
    return _STAND_INS.get(lacking) or unaccented or "?", error.start + 1
