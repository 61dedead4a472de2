"""Every message is data, and every language has a phrase for it."""

import ast
import pickle
import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

import sheetlife
from sheetlife.errors import InputError
from sheetlife.messages import fill, message, worded
from sheetlife.templates import TEMPLATES

PACKAGE = Path(sheetlife.__file__).parent
SPEAKERS = {"InputError", "LimitError", "OutputError", "SheetlifeError", "UsageError"}
SPEAKERS |= {"BadParameter", "warning", "info", "notice", "echo", "progress_bar"}


def phrases(lang):
    return {
        f"{file.stem}.{name}": phrase
        for file in (TEMPLATES / "wording" / lang / "messages").glob("*.toml")
        for name, phrase in tomllib.loads(file.read_text("utf-8")).items()
    }


def fields(phrase):
    return {re.split(r"[.\[]", name)[0] for _, name, _, _ in Formatter().parse(phrase) if name}


@pytest.fixture(scope="module")
def nodes():
    """The package's calls and constants, each with its file."""
    return [
        (path, node)
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call | ast.Constant)
    ]


def calls(nodes, names):
    for path, node in nodes:
        function = getattr(node, "func", None)
        if getattr(function, "attr", getattr(function, "id", None)) in names:
            yield f"{path.relative_to(PACKAGE)}:{node.lineno}", node


def test_each_message_has_a_phrase_and_gives_what_it_needs(nodes):
    english = phrases("en")
    for place, call in calls(nodes, {"message"}):
        if call.args and isinstance(call.args[0], ast.Constant):
            given = {keyword.arg for keyword in call.keywords}
            assert None in given or fields(english[call.args[0].value]) <= given, place


def test_no_phrase_is_left_unused(nodes):
    texts = {node.value for _, node in nodes if isinstance(node, ast.Constant)}
    prefixes = tuple(
        call.args[0].values[0].value
        for _, call in calls(nodes, {"message"})
        if call.args and isinstance(call.args[0], ast.JoinedStr)
    )
    assert [key for key in phrases("en") if key not in texts and not key.startswith(prefixes)] == []


def test_no_english_is_written_into_an_error_or_a_notice(nodes):
    def is_english(argument):
        parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
        words = "".join(str(part.value) for part in parts if isinstance(part, ast.Constant))
        return re.search("[A-Za-z]{3}", words)

    speaking = calls(nodes, SPEAKERS)
    assert [place for place, call in speaking if any(map(is_english, call.args))] == []


def test_a_message_is_english_text_that_can_be_worded_again_after_a_journey():
    error = InputError(message("files.failed", path="a.rle", cause=message("files.missing")))
    error = pickle.loads(pickle.dumps(error))
    assert str(error) == error.args[0] == "a.rle: no such file or directory"
    assert worded(error, "ru") == "a.rle: нет такого файла или папки"


def test_the_page_hears_of_no_flag_and_users_text_is_not_a_phrase():
    refusal = message("files.may_hold_work", path="[[a]]{b}.xlsx")
    assert "--force" in refusal
    on_page = worded(refusal, "en", terminal=False)
    assert on_page.startswith("[[a]]{b}.xlsx: ") and on_page.endswith("choose another name")


@pytest.mark.parametrize(
    ("number", "english", "russian"),
    [
        (0, "0 cells", "0 клеток"),
        (1, "1 cell", "1 клетка"),
        (2, "2 cells", "2 клетки"),
        (11, "11 cells", "11 клеток"),
        (21, "21 cells", "21 клетка"),
        (1112, "1,112 cells", "1\N{NO-BREAK SPACE}112 клеток"),
        (1.5, "1.5 cells", "1,5 клетки"),
    ],
)
def test_numbers_agree_with_their_words(number, english, russian):
    assert fill("{n:,} {n:cell|cells}", "en", n=number) == english
    assert fill("{n:,} {n:клетка|клетки|клеток|клетки}", "ru", n=number) == russian
