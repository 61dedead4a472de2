"""`sheetlife handout`."""

from typing import Any

import click

from sheetlife.cli import console, options
from sheetlife.templates import LANGUAGES


def _words(
    context: click.Context, option: click.Parameter, given: tuple[str, ...]
) -> list[str] | None:
    """An option may be repeated, or list its values with commas."""
    return " ".join(given).lower().replace(",", " ").split() if given else None


@click.command("handout", short_help="Make a lesson: worksheets, answers and exercise books.")
@click.argument("folder", callback=options.named)
@click.option("--names", metavar="FILE", help="The class list: text, CSV, .xlsx or .ods.")
@click.option("--sheet", metavar="NAME", help="The list's sheet, if it has several.")
@click.option("--columns", metavar="LIST", help="The list's columns of names, such as B or B,C.")
@click.option("--lines", metavar="LIST", help="The list's lines that are pupils, such as 3-28,30.")
@click.option("--encoding", metavar="NAME", help="The list's encoding, such as cp1251.")
@click.option("--pupils", type=int, metavar="N", help="How many, with no names.  [default: 1]")
@click.option(
    "--variants",
    type=click.IntRange(min=1),
    metavar="N",
    help="Deal so many variants round the class.  [default: one for each pupil]",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="The secret that the variants are dealt from. Pupils could guess a short one.  "
    "[default: drawn at random, and printed]",
)
@click.option(
    "--exercises",
    "--level",
    multiple=True,
    callback=_words,
    metavar="LIST",
    help="Levels or names, with commas. Level 1: neighbours, changes, step. Level 2: seam, fate, "
    "mistake. Level 3: still-life, predecessor, orphans, formula.  [default: all]",
)
@click.option(
    "--answers-in-book/--answers-on-paper",
    default=None,
    help="Have the exercises answered in the books, so that `sheetlife mark` scores them.",
)
@click.option(
    "--track",
    type=options.one_of("standard", "gentle"),
    help="One long formula, or a sheet that counts the neighbours and then a short IF.  "
    "[default: standard]",
)
@click.option("--lang", type=options.one_of(*LANGUAGES), help="English or Russian.  [default: en]")
@click.option(
    "--paper",
    type=options.one_of("a4", "letter"),
    help="The size of the pages.  [default: a4]",
)
@click.option(
    "--large-print/--normal-print", default=None, help="Set 16-point type and 10 mm cells."
)
@click.option("--template", metavar="FILE|FOLDER", help="Your own typst templates.")
@click.option(
    "--copy-templates", is_flag=True, help="Only copy our templates to FOLDER, for you to edit."
)
@click.option(
    "--leave",
    multiple=True,
    callback=_words,
    metavar="LIST",
    help="What pupils write in their books.  [default: names,border,formulas]",
)
@click.option(
    "--format",
    "book_format",
    type=options.one_of("xlsx", "ods"),
    help="Of the exercise books.  [default: xlsx]",
)
@click.option("--rows", type=int, metavar="N", help="Rows of cells in a book.  [default: 12]")
@click.option("--cols", type=int, metavar="N", help="Columns of cells in a book.  [default: 16]")
@options.rule
@options.edges()
@click.option(
    "--force", is_flag=True, help="Put a different lesson in place of the one there, which is kept."
)
def command(
    folder: str,
    names: str | None,
    pupils: int | None,
    copy_templates: bool,
    **lesson: Any,
) -> None:
    """Write a lesson to FOLDER, with a different variant for each pupil.

    FOLDER/pupils gets the worksheets, a guide and the exercise books. FOLDER/teacher gets a plan
    of the lesson and the answers.

    If FOLDER holds a lesson, it is opened: new names are added, every pupil keeps a number and a
    variant, and options that are not given stay as they were.

    \b
    Examples:
      sheetlife handout lesson --names class.txt --lang ru
      sheetlife handout lesson --names late.txt
      sheetlife handout other --pupils 25 --exercises "1,seam" --paper letter
      sheetlife handout third --pupils 25 --variants 4 --track gentle --answers-in-book
    """
    from sheetlife.classroom import copy_handout_templates, read_class_list, write_handout
    from sheetlife.messages import message

    if copy_templates:
        copy_handout_templates(folder, force=lesson["force"])
        console.say(message("handout.copied", folder=folder))
        return
    if names is not None and pupils is not None:
        raise click.UsageError(message("handout.names_and_pupils"))
    choice = {key: lesson.pop(key) for key in ("sheet", "columns", "lines", "encoding")}
    if names is None and any(choice.values()):
        raise click.UsageError(message("handout.choice_without_names"))
    roll = [] if names is None else read_class_list(names, **choice)
    with console.progress_bar(message("handout.making")) as progress:
        handout = write_handout(folder, pupils=roll or pupils, progress=progress, **lesson)
    count, books, solved = len(handout.books), handout.books[0].parent, handout.solutions[0].parent
    is_new = handout.new_books == handout.books
    if is_new and lesson["seed"] is None:
        console.notice(message("program.seed", seed=handout.lesson.seed))
    if not is_new:
        console.say(message("handout.wrote_again", count=count))
        if handout.new_books:
            console.say(message("handout.added", books=[it.name for it in handout.new_books]))
    elif len(roll) > 1:
        console.say(message("handout.wrote_for", count=count, first=roll[0], last=roll[-1]))
    else:
        console.say(message("handout.wrote", count=count))
    console.say(message("handout.to_read", plan=handout.plan))
    console.say(message("handout.to_print", worksheets=handout.worksheets, guide=handout.guide))
    console.say(message("handout.to_hand_out", folder=books))
    console.say(message("handout.for_you", answers=handout.answers, solved=solved))
    console.say(message("handout.to_mark", folder=folder))
