"""Writes .ods: odfpy's package, with our rows in each table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sheetlife.formula.syntax.printing import OPENFORMULA, Spelling, number_text
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.workbook.model import Block, SheetPlan, Workbook
from sheetlife.workbook.write.ods.shell import make_shell
from sheetlife.workbook.write.ods.styles import CellLook, StyleNames
from sheetlife.workbook.write.package import Part
from sheetlife.workbook.write.rows import OnRow, escaped, rows_of

_STAND_IN_ROWS = re.compile(
    rb"<table:table-row[ >].*?(?=<table:named-expressions|</table:table>)", re.DOTALL
)
_COLLAPSIBLE_SPACE = re.compile(r"^ | (?= )| $")
_EQUAL_BITS = re.compile(
    rb'(<table:table-cell( [^>]*+)(?<=value="[01]")><text:p>.</text:p></table:table-cell>)\1+'
)


def parts(book: Workbook, on_row: OnRow) -> Iterator[Part]:
    """The files of the package. Rows are made only as they are read."""
    shell, names = make_shell(book)
    for name, xml in shell.items():
        if name == "content.xml":
            yield Part(name, _with_rows(xml, book, names, on_row))
        else:
            yield Part(name, [xml])


@dataclass
class _Printer:
    names: StyleNames
    sheet: SheetPlan
    dialect: Spelling = OPENFORMULA

    def cells(self, block: Block, formula: str) -> list[str]:
        style = f' table:style-name="{self.names.cells[CellLook.of(block, self.sheet)]}"'
        xml = f"<table:table-cell{style}"
        if block.accepts:
            xml += f' table:content-validation-name="{self.names.validations[block.accepts]}"'
        if block.span > 1:
            xml += f' table:number-columns-spanned="{block.span}" table:number-rows-spanned="1"'
        if block.fills:
            xml += f' table:number-matrix-columns-spanned="{block.fills[1]}"'
            xml += f' table:number-matrix-rows-spanned="{block.fills[0]}"'
        if formula:
            xml += f' table:formula="of:={formula}"'
        covered = f"<table:covered-table-cell{style}/>" * (block.span - 1)
        return [xml + _content(value, computed=bool(formula)) + covered for value in block.values]

    def gap(self, cols: int) -> str:
        return f'<table:table-cell table:number-columns-repeated="{cols}"/>'


def _content(value: Value, computed: bool) -> str:
    """The rest of a `<table:table-cell` element."""
    match value:
        case None:
            return "/>"
        case bool():
            shown, stored = str(value).upper(), f'"boolean" office:boolean-value="{value}"'.lower()
        case ErrorValue():
            shown, stored = value.value, '"string"'
        case str():
            shown, stored = value, '"string"'
            stored += f' office:string-value="{escaped(value)}"' if computed else ""
        case _:
            shown, stored = number_text(value), f'"float" office:value="{number_text(value)}"'
    ending = f">{_paragraphs(shown)}</table:table-cell>" if shown else "/>"
    return f" office:value-type={stored}{ending}"


def _paragraphs(text: str) -> str:
    lines = (_COLLAPSIBLE_SPACE.sub("<text:s/>", line) for line in escaped(text).split("\n"))
    return "".join(f"<text:p>{line}</text:p>" for line in lines).replace("\t", "<text:tab/>")


def _as_one_cell(run: re.Match[bytes]) -> bytes:
    """Calc opens an array's values twice as fast when equal neighbours are written once."""
    if b"table:formula" in run[2]:
        return run[0]
    repeated = b' table:number-columns-repeated="%d"' % (len(run[0]) // len(run[1]))
    return run[1].replace(run[2], repeated + run[2])


def _with_rows(shell: bytes, book: Workbook, names: StyleNames, on_row: OnRow) -> Iterator[bytes]:
    *openings, ending = _STAND_IN_ROWS.split(shell)
    for opening, sheet in zip(openings, book.sheets, strict=True):
        yield opening
        for _, band, cells in rows_of(sheet, _Printer(names, sheet)):
            if sheet.matrices:
                cells = _EQUAL_BITS.sub(_as_one_cell, cells)
            yield b'<table:table-row table:style-name="%b"%b>%b</table:table-row>' % (
                names.rows[band.size].encode(),
                b' table:visibility="collapse"' if band.hidden else b"",
                cells or b"<table:table-cell/>",
            )
            on_row()
    yield ending
