"""A workbook's colours and wording: those in `templates/`, under a user's own changes."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from sheetlife.errors import InputError
from sheetlife.files import PathLike
from sheetlife.files.decoding import read_text
from sheetlife.messages import fill, message
from sheetlife.templates import TEMPLATES, read_table, wording

PLACEHOLDER = re.compile(r"\{(\w+)\}")

Changes: TypeAlias = Mapping[str, Mapping[str, str]]
"""What a theme's file holds: the tables `colours` and `wording`, with the keys that it changes."""

_LONGEST_FILE = 1 << 20
_LONGEST_PHRASE = 255  # Excel's limit for a text in a formula, a validation or a property
_NOT_FOR_XML = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_PROPERTY = "sheetlife.theme"


@dataclass(frozen=True)
class Theme:
    """Every colour and phrase of a book in one language."""

    lang: str
    colours: Mapping[str, str]
    phrases: Mapping[str, str]

    def say(self, phrase: str, **filling: object) -> str:
        """A phrase, with its placeholders filled. Any other braces that a user typed stay."""
        return PLACEHOLDER.sub(lambda it: fill(it[0], self.lang, **filling), self.phrases[phrase])

    def as_properties(self) -> dict[str, str]:
        """How it differs from the default, for a document to keep. See `changes_in`."""
        usual, own = _usual(self.lang), {"colours": self.colours, "wording": self.phrases}
        changes = {
            f"{_PROPERTY}.{table}.{key}": text
            for table, entries in own.items()
            for key, text in entries.items()
            if text != usual[table][key]
        }
        return {_PROPERTY: "custom" if changes else "default", **changes}


def changes_in(properties: Mapping[str, str], lang: str) -> Changes | None:
    """The theme that a document's properties keep; None if they do not say."""
    if _PROPERTY not in properties:
        return None
    return {
        table: {
            key: properties[name]
            for key in entries
            if (name := f"{_PROPERTY}.{table}.{key}") in properties
        }
        for table, entries in _usual(lang).items()
    }


def load_theme(theme: PathLike = "default", lang: str = "en") -> Theme:
    """A theme of ours by name, or a user's file, which need only hold what it changes."""
    return changed_theme(_read(theme), lang, source=theme)


def changed_theme(changes: Mapping[str, Any], lang: str, source: PathLike) -> Theme:
    """The default theme with changes, for whose faults `source` is blamed."""
    usual = _usual(lang)
    if unknown := _first_unknown(changes, usual):
        raise InputError(message("build.unknown_table", theme=source, **unknown))

    def changed(table: str, accept: Callable[[str, str], str]) -> dict[str, str]:
        entries, place = changes.get(table, {}), {"theme": source, "table": table}
        if not isinstance(entries, dict):
            raise InputError(message("build.not_a_table", **place))
        if unknown := _first_unknown(entries, usual[table]):
            raise InputError(message("build.unknown_key", **place, **unknown))
        result = dict(usual[table])
        for key, text in entries.items():
            try:
                if not isinstance(text, str):
                    raise InputError(message("build.not_quoted"))
                result[key] = accept(text, result[key])
            except InputError as error:
                fault = message("build.bad_entry", **place, key=key, cause=error)
                raise InputError(fault) from None
        return result

    return Theme(lang, changed("colours", _colour), changed("wording", _phrase))


@cache
def _usual(lang: str) -> Changes:
    return {"colours": _read("default")["colours"], "wording": wording(lang, "book")}


def _read(theme: PathLike) -> dict[str, Any]:
    ours, path = sorted(file.stem for file in (TEMPLATES / "themes").glob("*.toml")), Path(theme)
    if str(theme) in ours:
        return read_table(f"themes/{theme}")
    if not path.suffix and not path.exists():
        raise InputError(message("build.no_theme", theme=str(theme), ours=ours))
    try:
        return tomllib.loads(read_text(path, limit=_LONGEST_FILE))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(message("build.not_toml", theme=theme, cause=str(error))) from None


def _first_unknown(given: Mapping[str, object], known: Mapping[str, object]) -> dict[str, str]:
    """A key that is not known, and the nearest that is; nothing if all are."""
    for key in given:
        if key not in known:
            from difflib import get_close_matches

            return {"key": key, "nearest": get_close_matches(key, known, n=1, cutoff=0)[0]}
    return {}


def _colour(text: str, usual: str) -> str:
    match = re.fullmatch(r"\s*#?([0-9A-F]{6}|[0-9A-F]{3})\s*", text.upper())
    if not match:
        raise InputError(message("build.not_a_colour", text=text, usual=usual))
    return "#" + "".join(digit * (6 // len(match[1])) for digit in match[1])


def _phrase(text: str, usual: str) -> str:
    if len(text) > _LONGEST_PHRASE:
        raise InputError(message("build.long_phrase", length=len(text), limit=_LONGEST_PHRASE))
    for match in PLACEHOLDER.finditer(text):
        if match[0] not in usual:
            raise InputError(message("build.nothing_to_fill", placeholder=match[0]))
    return " ".join(_NOT_FOR_XML.sub(" ", text).split())
