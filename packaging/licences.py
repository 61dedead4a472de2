"""Gathers the licences of what a self-contained build holds, from the computer that builds it."""

import importlib.metadata
import platform
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

NOTICE = Path(__file__).with_name("NOTICE.txt")
COMMON_LICENCES = Path("/usr/share/common-licenses")
"""Debian's full texts of the GPL, the LGPL and others. Its packages and odfpy only name them."""

Part = tuple[str, list[Path]]
"""Something that is in the build, and the files that state its licence."""


def write_licences(folder: Path, packed: set[Path]) -> None:
    """Make a subfolder of texts for each part, and a notice that names the parts with none."""
    folder.mkdir()
    lacking = []
    for name, texts in sorted(dict(_parts(packed)).items()):
        for text in texts:
            target = folder / name / _name_in_its_part(text)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(text, target)
        if not texts:
            lacking.append(name)
    if COMMON_LICENCES.is_dir():
        shutil.copytree(COMMON_LICENCES, folder / "common-licenses")
    notice = NOTICE.read_text("utf-8").format(lacking="\n".join(lacking) or "(none)")
    (folder / NOTICE.name).write_text(notice, "utf-8-sig")
    print("No licence file was found for:", ", ".join(lacking) or "(none)", file=sys.stderr)


def _parts(packed: set[Path]) -> Iterator[Part]:
    """Python, each library that gave a file or the bootloader, and each system library."""
    standard = Path(sysconfig.get_path("stdlib"))
    texts = [home / "LICENSE.txt" for home in (standard, Path(sys.base_prefix))]
    yield f"Python-{platform.python_version()}", [text for text in texts if text.is_file()]

    unclaimed = set(packed)
    for library in importlib.metadata.distributions():
        files = {Path(file.locate()) for file in library.files or ()}
        if files & packed or library.name == "pyinstaller":
            yield f"{library.name}-{library.version}", sorted(filter(_states_a_licence, files))
            unclaimed -= files
    for file in unclaimed:
        if not file.is_relative_to(standard) and not file.name.startswith(("libpython", "python")):
            yield _system_library(file)


def _states_a_licence(file: Path) -> bool:
    """A wheel's `sboms` list the code that is compiled into it, with the licence of each piece."""
    named = file.name.upper().startswith(("LICEN", "COPYING", "NOTICE", "AUTHORS"))
    filed = file.parent.name in ("licenses", "sboms")
    return (named or filed) and file.suffix not in (".py", ".pyc")


def _name_in_its_part(text: Path) -> Path:
    """numpy has many files called LICENSE, so a library's texts keep their folders."""
    for home in {sysconfig.get_path("purelib"), sysconfig.get_path("platlib")}:
        if text.is_relative_to(home):
            return Path(*text.relative_to(home).parts[1:])
    return Path(text.name)


def _system_library(file: Path) -> Part:
    """Only Debian and its kin can say which package a file is from."""
    if shutil.which("dpkg"):
        search = ["dpkg", "--search", f"*/{file.name}"]
        package = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
        if package and (text := Path("/usr/share/doc", package, "copyright")).is_file():
            return package, [text]
    return file.name, []
