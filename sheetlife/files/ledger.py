"""Remembers what sheetlife has written, to tell its own output from a user's file.

An entry is an empty file in the user's cache folder, named by the digest of the content, so runs
side by side need no lock. Where entries are lost or cannot be made, old output is merely kept.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

MAX_ENTRIES = 2000
"""Past this, the older half is forgotten."""


def remember(path: Path) -> None:
    """Note that sheetlife wrote this file's content."""
    with suppress(OSError):
        entry = _entry(path)
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        entry.touch()
        entries = list(entry.parent.glob("*.sha256"))
        if len(entries) > MAX_ENTRIES:
            for old in sorted(entries, key=os.path.getmtime)[: MAX_ENTRIES // 2]:
                old.unlink()


def is_remembered(path: Path) -> bool:
    """Whether the file holds exactly what sheetlife once wrote, under this name or another."""
    with suppress(OSError):
        return _entry(path).exists()
    return False


def _entry(path: Path) -> Path:
    from platformdirs import user_cache_dir

    cache = os.environ.get("SHEETLIFE_CACHE") or user_cache_dir("sheetlife", appauthor=False)
    with path.open("rb") as file:
        return Path(cache, "written", f"{hashlib.file_digest(file, 'sha256').hexdigest()}.sha256")
