"""The manual tells the truth: its commands and its code run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from sheetlife.cli.main import program

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = program.list_commands(click.Context(program))


def examples(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def run_line(cli, line):
    """A line is `sheetlife …`, maybe after `echo … |`. It succeeds unless it says `# exits N`."""
    form = r"(?:echo (.*) \| )?sheetlife (.*?)(?:\s+# .*?(?:exits (\d).*)?)?"
    stdin, arguments, code = re.fullmatch(form, line).groups()
    result = cli(*shlex.split(arguments), stdin=stdin)
    assert result.exit_code == int(code or 0), f"{line}\n{result.output}"


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_a_pages_examples_run(cli, request, page):
    shutil.copytree(ROOT / "samples", "samples")
    namespace = {}
    for language, text in examples(page):
        if "--libreoffice" in text:
            request.getfixturevalue("soffice")
        if language == "python":
            exec(text, namespace)
        else:
            for line in text.splitlines():
                run_line(cli, line)
    for name, function in namespace.items():
        if name.startswith("test_"):
            function()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert "://" in link or target.exists(), link
        if anchor and "://" not in link:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
            assert anchor in slugs, link


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_an_example_and_every_option_is_in_the_manual(cli, name):
    assert f"sheetlife {name}" in cli(name, "--help").stdout.partition("Example")[2]
    manual = (ROOT / "docs" / "commands.md").read_text("utf-8")
    common, _, rest = manual.partition("\n## build")
    section = f"\n## build{rest}".partition(f"\n## {name}\n")[2].partition("\n## ")[0]
    for parameter in program.get_command(click.Context(program), name).params:
        if isinstance(parameter, click.Option):
            assert re.search(rf"{parameter.opts[0]}\b", common + section), parameter.opts
