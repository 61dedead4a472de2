"""Has an installed LibreOffice recompute workbooks, under a profile of its own."""

import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from sheetlife.errors import InputError
from sheetlife.messages import message

_USUAL_PLACES = (
    "soffice",
    "libreoffice",
    "/Applications/LibreOffice.app/Contents/MacOS/soffice",
    r"C:\Program Files\LibreOffice\program\soffice.exe",
)

_SETTINGS = [
    # Left alone, LibreOffice trusts the values stored in a file. Mode 0 is "always recalculate".
    ("Office.Calc/Formula/Load", "OOXMLRecalcMode", "0"),
    ("Office.Calc/Formula/Load", "ODFRecalcMode", "0"),
    # Or it takes itself for just upgraded, and spends half of its start testing its graphics.
    ("Setup/Product", "ooSetupLastVersion", "999.0"),
]


def find_program() -> str | None:
    return next(filter(None, map(shutil.which, _USUAL_PLACES)), None)


def make_profile(folder: Path) -> str:
    """Set up a profile that recalculates on load, and give the argument that selects it."""
    items = "".join(
        f'<item oor:path="/org.openoffice.{path}">'
        f'<prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop></item>'
        for path, name, value in _SETTINGS
    )
    (folder / "user").mkdir(parents=True, exist_ok=True)
    (folder / "user" / "registrymodifications.xcu").write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{items}</oor:items>',
        encoding="utf-8",
    )
    return f"-env:UserInstallation={folder.resolve().as_uri()}"


def recompute(books: Sequence[Path], to: str, folder: Path, timeout: float = 600) -> list[Path]:
    """Recompute books with distinct stems, and save them in `folder` with the suffix `to`."""
    program = find_program()
    if program is None:
        raise InputError(message("program.no_libreoffice"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [program, make_profile(Path(profile)), "--headless", "--convert-to", to]
        command += ["--outdir", str(folder), *(str(book.resolve()) for book in books)]
        try:
            subprocess.run(command, capture_output=True, timeout=timeout, check=False)
        except subprocess.TimeoutExpired:
            slow = message("program.libreoffice_slow", path=books[0], seconds=timeout)
            raise InputError(slow) from None
    saved = [folder / f"{book.stem}.{to}" for book in books]
    for book, copy in zip(books, saved, strict=True):
        if not copy.exists():
            raise InputError(message("program.libreoffice_failed", path=book))
    return saved
