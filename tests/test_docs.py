"""The manual tells the truth: its commands and its code run, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from itertools import zip_longest
from pathlib import Path

import pytest

from sheetlife.templates import LANGUAGES
from tests.support.commands import COMMANDS, REFERENCE

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ENVIRONMENT = os.environ | {
    "PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path]),
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",  # a reader has none of ours
}


def examples(page):
    """A fence such as "```sh exits 0 1" gives each line's exit code, where one is not 0."""
    fence = r"^```(sh|python)(?: exits ([\d ]+))?\n(.*?)^```"
    return re.findall(fence, page.read_text("utf-8"), re.M | re.S)


def run_line(cli, line, code):
    """A line is `sheetlife …`, maybe after `echo … |`. It is split as cmd.exe's programs do."""
    stdin, arguments = re.fullmatch(r"(?:echo (.*) \| )?sheetlife (.*)", line).groups()
    words = [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|[^\s"])+', arguments)]
    result = cli(*words, stdin=stdin)
    assert result.exit_code == code, f"{line}\n{result.output}"


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_a_pages_examples_run(cli, request, page):
    shutil.copytree(ROOT / "samples", "samples")
    namespace = {}
    for language, codes, text in examples(page):
        if "--libreoffice" in text:
            request.getfixturevalue("soffice")
        if language == "python":
            exec(text, namespace)
            if "def test_" in text:
                Path("test_example.py").write_text(text, "utf-8")
                subprocess.run([sys.executable, "-m", "pytest", "-q"], env=ENVIRONMENT, check=True)
        else:
            for line, code in zip_longest(text.splitlines(), codes.split(), fillvalue=0):
                run_line(cli, line, int(code))


def test_the_readmes_table_of_commands_runs(cli):
    lines = re.findall(r"\| `(sheetlife .*)` \|", PAGES[0].read_text("utf-8"))
    assert len(lines) > 5
    for line in lines:
        assert is_the_same_in_every_shell(line)
        run_line(cli, line, 0)


def is_the_same_in_every_shell(line):
    """For bash, zsh, PowerShell 5.1 and cmd.exe. Apostrophes are for a word with `!` alone."""
    line = re.sub(r"^echo [\d ]+ \| ", "", line)
    line = re.sub(r"(?<= )'[^' \"&|<>^%]*![^' \"&|<>^%]*'(?= |$)", "x", line)
    line = re.sub(r'"[^"!$`%\\]+"', "x", line)
    return not re.search(r"""['"!$`%&|<>^;,(){}*\\]|\s[#@~]""", line)


def commands_in(text):
    command = rf"(?:echo .* \| )?sheetlife (?:{'|'.join(COMMANDS)})\b.*"
    return re.findall(rf"^ *(?:\$ )?({command})", text, re.M)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_commands_can_be_typed_on_windows_too(page):
    fenced = "".join(re.findall(r"^```.*?^```\n", page.read_text("utf-8"), re.M | re.S))
    assert [line for line in commands_in(fenced) if not is_the_same_in_every_shell(line)] == []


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


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_help_has_examples_for_every_shell(cli, name, lang):
    lines = commands_in(cli(*name.split(), "--help", "--lang", lang).stdout)
    assert lines and all(map(is_the_same_in_every_shell, lines)), lines


def test_the_command_reference_is_what_help_says():
    written = REFERENCE["PAGE"].read_text("utf-8")
    assert written == REFERENCE["page"](), "run docs/write_commands.py"
