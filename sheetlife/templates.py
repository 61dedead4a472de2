"""Finds `templates/`, which holds all that a user may restyle or translate."""

from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from sheetlife.errors import InputError

_INSTALLED = Path(__file__).with_name("_templates")
_CHECKOUT = Path(__file__).parent.with_name("templates")
# An editable install runs the checkout's code, which has no `_templates` beside it.
TEMPLATES = _INSTALLED if _INSTALLED.is_dir() else _CHECKOUT

ENGLISH = "en"
LANGUAGES = sorted(folder.name for folder in (TEMPLATES / "wording").iterdir() if folder.is_dir())

Table: TypeAlias = dict[str, Any]


def require_language(lang: str) -> None:
    """Refuse a language that has no folder in `templates/wording/`."""
    if lang not in LANGUAGES:
        # There is no language to word this in, so it is the one error that is not a message.
        refusal = f"unknown language {lang!r}: choose from {', '.join(LANGUAGES)}"
        raise InputError(refusal)


@cache
def wording(lang: str, topic: str) -> Table:
    """The phrases of `templates/wording/LANG/TOPIC.toml`, with English for those that it lacks."""
    require_language(lang)
    own = read_table(f"wording/{lang}/{topic}")
    return own if lang == ENGLISH else _overlaid(wording(ENGLISH, topic), own)


def read_table(name: str) -> Table:
    """The content of `templates/NAME.toml`, or nothing if there is no such file."""
    import tomllib  # here, because `--help` does without it

    file = TEMPLATES / f"{name}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.exists() else {}


def _overlaid(below: Table, above: Table) -> Table:
    return below | {
        key: _overlaid(below.get(key, {}), entry) if isinstance(entry, dict) else entry
        for key, entry in above.items()
    }
