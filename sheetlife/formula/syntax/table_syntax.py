"""A reference to a table, such as `Cells[[#All],[n]:[m]]`, to its node and back."""

import re

from sheetlife.formula.syntax.lexing import FormulaSyntaxError
from sheetlife.formula.syntax.tree import TableRef
from sheetlife.messages import message

_TABLE_ITEM = re.compile(r"\[((?:'.|[^\[\]'])*)\]", re.DOTALL)
_TABLE_PARTS = {"#All", "#Data", "#Headers", "#Totals", "#This Row"}


def parse_table(name: str, specifier: str) -> TableRef:
    """A table reference, from the text in its outer brackets: `n`, `@n`, `[#All],[n]:[m]`."""
    parts = ["#This Row"] if specifier.startswith("@") else []
    specifier = specifier.removeprefix("@")
    items = _TABLE_ITEM.findall(specifier) if specifier.lstrip()[:1] == "[" else [specifier]
    parts += [item.strip().title() for item in items if item[:1] == "#"]
    columns = [re.sub("'(.)", r"\1", item) for item in items if item and item[0] != "#"]
    if len(columns) > 2 or not _TABLE_PARTS.issuperset(parts):
        raise FormulaSyntaxError(message("formula.table_part", text=specifier[:40]))
    return TableRef(name, tuple(parts), tuple(columns))


def spell_table(table: TableRef, separator: str) -> str:
    """The text of a table reference, as a file stores it."""
    columns = ":".join("[" + re.sub(r"([\[\]#'@])", r"'\1", name) + "]" for name in table.columns)
    items = [f"[{part}]" for part in table.parts] + [columns] * bool(columns)
    if len(table.parts) + len(table.columns) == 1:
        return table.table + items[0]
    return f"{table.table}[{separator.join(items)}]"
