"""Builds a folder with a program that starts the page on a double click, with no Python installed.

    pip install ".[packaging]"
    python packaging/make_folder.py [FOLDER]

The result is FOLDER/sheetlife, for the system that this runs on. FOLDER is `dist` unless given.
"""

import argparse
import ast
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__
from licences import write_licences
from PIL import Image, ImageDraw

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent

IMPORTED_BY_NAME = ["chardet", "pysat", "typst"]
UNUSED = [
    "_pytest",
    "IPython",
    "lxml",
    "matplotlib",
    "mypy",
    "pandas",
    "py",
    "pytest",
    "readline",  # under the GPL
    "rich",
    "scipy",
    "setuptools",
    "tkinter",
]
"""Libraries that ours can use, and that would be taken along if they happen to be installed."""

GLIDER = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)]


def modules() -> Iterator[str]:
    """All of sheetlife but the command line. PyInstaller cannot follow its lazy loading."""
    for path in sorted((ROOT / "sheetlife").rglob("*.py")):
        parts = path.relative_to(ROOT).with_suffix("").parts
        if not {"cli", "__main__"} & set(parts):
            yield ".".join(parts).removesuffix(".__init__")


def data() -> Iterator[str]:
    """The templates, where a wheel has them, and the stubs that tell what to load lazily."""
    yield f"{ROOT / 'templates'}:sheetlife/_templates"
    for stub in (ROOT / "sheetlife").rglob("*.pyi"):
        yield f"{stub}:{stub.parent.relative_to(ROOT)}"


def packed_files(work: Path) -> set[Path]:
    """Where each module, library and data file of the build came from, by PyInstaller's lists."""
    lists = [
        ast.literal_eval((work / f"{stage}-00.toc").read_text("utf-8"))[-1]
        for stage in ("PYZ", "COLLECT")
    ]
    sources = {Path(source) for entries in lists for _, source, _ in entries if source}
    ours = (work, ROOT / "sheetlife", ROOT / "templates")
    return {it for it in sources if it.is_absolute() and not any(map(it.is_relative_to, ours))}


def draw_icon(path: Path) -> None:
    """The glider of `templates/app/icon.svg`, which PyInstaller cannot read."""
    image = Image.new("RGBA", (1024, 1024))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, 1023, 1023), 224, "#1f4e79")
    for row, col in GLIDER:
        left, top = 192 + 224 * col, 192 + 224 * row
        pen.rounded_rectangle((left, top, left + 191, top + 191), 42, "#fff" if row else "#ffd45e")
    image.save(path)


def make_folder(destination: Path) -> Path:
    """Build it, replacing an earlier build, and give its path."""
    folder = destination / "sheetlife"
    if folder.exists() and not (folder / "_internal").is_dir():
        sys.exit(f"{folder} is not an earlier build, so it is left alone; name another folder")
    with TemporaryDirectory() as scratch:
        options = [
            *("--name=sheetlife", "--noconfirm", "--noupx", "--log-level=WARN"),
            *(f"--distpath={destination}", f"--workpath={scratch}", f"--specpath={scratch}"),
            f"--paths={ROOT}",
            f"--additional-hooks-dir={HERE / 'hooks'}",
            *(f"--hidden-import={module}" for module in modules()),
            *(f"--collect-submodules={library}" for library in IMPORTED_BY_NAME),
            "--collect-data=chardet",
            *(f"--exclude-module={library}" for library in UNUSED),
            *(f"--add-data={pair}" for pair in data()),
        ]
        if sys.platform in ("win32", "darwin"):
            draw_icon(icon := Path(scratch, "icon.png"))
            options += ["--windowed", f"--icon={icon}"]
        PyInstaller.__main__.run([*options, str(HERE / "start.py")])
        write_licences(folder / "licences", packed_files(Path(scratch, "sheetlife")))
    shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
    shutil.copy(HERE / "Read me.txt", folder)
    return folder


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    print(make_folder(parser.parse_args().folder.resolve()))
