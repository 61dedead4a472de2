"""Puts `--help` and click's own phrases into the user's language.

English help is in the commands themselves. Other languages are in `templates/wording/LANG/help/`:
a file for each command (`contest-make.toml` for `contest make`), `shared.toml` for the options and
metavars that several have, and `click.toml`.
"""

import copy
import inspect
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from sheetlife.cli.language import language
from sheetlife.templates import wording

Command = TypeVar("Command", bound=click.Command)

_CLICK_MODULES = (click.core, click.exceptions, click.formatting, click.parser, click.types)


def translated(command: Command, name: str) -> Command:
    """A copy of the command that has its help in the user's language."""
    if language() == "en":
        return command
    own, shared = _help(name), _help("shared").get("options", {})
    texts = shared | own.get("options", {})
    command = copy.copy(command)
    command.help = inspect.cleandoc(own.get("about") or command.help or "")
    command.short_help = own.get("summary")
    command.options_metavar = _phrase("[OPTIONS]")
    if isinstance(command, click.Group):
        command.subcommand_metavar = _phrase(command.subcommand_metavar)
        parts = command.commands.items()
        command.commands = {word: translated(part, f"{name}-{word}") for word, part in parts}
    command.add_help_option = False  # click's own is worded once, and kept
    command.params = [copy.copy(parameter) for parameter in command.params]
    click.help_option("-h", "--help")(command)
    context = click.Context(command)
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            parameter.help = texts.get(max(parameter.opts, key=len).lstrip("-"), parameter.help)
        if parameter.metavar or isinstance(parameter, click.Argument):
            parameter.metavar = _metavar(parameter.make_metavar(context))
    return command


def _metavar(english: str) -> str:
    """Word by word, as in `BOOK|FOLDER|ZIP...`. A file's name, such as `LIFE.OUT`, stays."""
    words = _help("shared").get("metavars", {})
    return re.sub(r"[A-Z]+(\.[A-Z]+)?", lambda word: words.get(word[0], word[0]), english)


def _phrase(english: str) -> str:
    return str(_help("click").get(english, english))


@contextmanager
def translating_click() -> Iterator[None]:
    """click asks gettext, which goes by the process's environment and wants compiled catalogues."""
    if language() == "en":
        yield
        return
    ours = {"_": _phrase, "ngettext": lambda one, many, n: _phrase(one if n == 1 else many)}
    spaces = [vars(module) for module in _CLICK_MODULES]
    originals = [{name: space[name] for name in ours if name in space} for space in spaces]
    try:
        for space, original in zip(spaces, originals, strict=True):
            space.update({name: ours[name] for name in original})
        yield
    finally:
        for space, original in zip(spaces, originals, strict=True):
            space.update(original)


def _help(name: str) -> dict[str, Any]:
    return wording(language(), f"help/{name}")
