"""`sheetlife app`."""

import click

from sheetlife.cli import console, options
from sheetlife.messages import message
from sheetlife.templates import LANGUAGES


@click.command("app", short_help="Open sheetlife as a page in your browser.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="If it is 0 or in use, a free one is taken.  [default: 0]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--lang",
    type=options.one_of(*LANGUAGES),
    help="English or Russian.  [default: as the browser is]",
)
def command(port: int, no_browser: bool, lang: str | None) -> None:
    """Make workbooks and lessons, and check and mark work, on a page in your browser.

    The page is served from this computer to this computer, and nothing leaves it. The first line
    printed is its address, which holds a secret for this run. Press Quit there, or Ctrl-C here.

    \b
    Examples:
      sheetlife app
      sheetlife app --lang ru --port 8000 --no-browser
    """
    from sheetlife.app import serve

    def announce(address: str) -> None:
        click.echo(address)
        console.notice(message("app.serving"))

    serve(port=port, open_browser=not no_browser, lang=lang, announce=announce)
