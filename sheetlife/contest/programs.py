"""The validators and solutions of `templates/contest/`, each as one file that needs only Python."""

import re

from sheetlife.templates import TEMPLATES

FOLDER = TEMPLATES / "contest"

_IMPORT_OF_OURS = re.compile(r"^from (boards|solver) import .*\n", re.MULTILINE)


def program(name: str) -> str:
    """A program's source, with the modules that it imports set in ahead of its code."""
    about, _, code = _source(name).partition("\n\n")
    parts = [about, *map(_source, _modules_of(name)), code]
    texts = (_IMPORT_OF_OURS.sub("", part).strip() for part in parts)
    return "#!/usr/bin/env python3\n" + re.sub(r"\n{4,}", "\n\n\n", "\n\n\n".join(texts)) + "\n"


def _modules_of(name: str) -> list[str]:
    """Each after those that it imports."""
    direct = _IMPORT_OF_OURS.findall(_source(name))
    return list(dict.fromkeys(each for it in direct for each in (*_modules_of(it), it)))


def _source(name: str) -> str:
    return (FOLDER / f"{name}.py").read_text("utf-8")
