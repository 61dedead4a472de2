"""Rewrites the table of commands in `commands.md` from `--help`: python docs/write_commands.py"""

from pathlib import Path

import click

from sheetlife.cli.main import program

PAGE = Path(__file__).with_name("commands.md")
MARK = "<!-- The rest is written by write_commands.py. -->\n"


def commands(group=program):
    """Every command that does a job, by the words that call it."""
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from ((f"{name} {word}", part) for word, part in commands(command))
        else:
            yield name, command


def table():
    yield "\n| Command | Does | Options |\n|---|---|---|\n"
    for name, command in commands():
        arguments = command.collect_usage_pieces(click.Context(command))[1:]
        usage = " ".join([name, *arguments]).replace("|", r"\|")
        options = [it for it in command.params if isinstance(it, click.Option)]
        flags = " ".join(flag for it in options for flag in it.opts + it.secondary_opts)
        yield f"| `{usage}` | {command.get_short_help_str(100)} | `{flags}` |\n"


def page():
    return PAGE.read_text("utf-8").partition(MARK)[0] + MARK + "".join(table())


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
