"""Finds `templates/`, which holds all that a user may restyle or translate."""

from functools import cache
from pathlib import Path
from typing import Any

from sheetlife.errors import InputError

_INSTALLED = Path(__file__).with_name("_templates")
_CHECKOUT = Path(__file__).parent.with_name("templates")
# An editable install runs the checkout's code, which has no `_templates` beside it.
TEMPLATES = _INSTALLED if _INSTALLED.is_dir() else _CHECKOUT

LANGUAGES = sorted(folder.name for folder in (TEMPLATES / "wording").iterdir() if folder.is_dir())


@cache
def wording(lang: str, topic: str) -> dict[str, Any]:
    """The phrases of `templates/wording/LANG/TOPIC.toml`."""
    import tomllib  # here, because `--help` does without it

    if lang not in LANGUAGES:
        # There is no language to word this in, so it is the one error that is not a message.
        refusal = f"unknown language {lang!r}: choose from {', '.join(LANGUAGES)}"
        raise InputError(refusal)
    return tomllib.loads((TEMPLATES / "wording" / lang / f"{topic}.toml").read_text("utf-8"))
