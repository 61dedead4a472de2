"""Writes .xlsx: openpyxl's package, with our cells in each sheet."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from sheetlife.formula.addresses import Cell, column_letters
from sheetlife.formula.syntax.printing import EXCEL, Spelling, number_text
from sheetlife.formula.syntax.tree import ErrorValue, Value
from sheetlife.workbook.model import POINTS_PER_PIXEL, Block, SheetPlan, Style, Workbook
from sheetlife.workbook.write.package import Part
from sheetlife.workbook.write.rows import THIS_ROW, OnRow, column_mark, escaped, rows_of
from sheetlife.workbook.write.xlsx.shell import make_shell, sheet_part

_NO_CELLS = re.compile(rb"<sheetData ?/>|<sheetData></sheetData>")
_PROTECTION = re.compile(rb"^(<sheetProtection\b[^>]*/>|)")
_EXTENT = re.compile(rb'(?<=<dimension ref=")[^"]*')
# `_x0041_` would be read as `A`.
_NEEDS_CODE = re.compile(r"\r|_(?=x[0-9A-Fa-f]{4}_)")


def parts(book: Workbook, on_row: OnRow) -> Iterator[Part]:
    """The files of the package. Rows are made only as they are read."""
    shell, style_ids = make_shell(book)
    printer = _Printer(style_ids)
    sheets = {sheet_part(n): sheet for n, sheet in enumerate(book.sheets, start=1)}
    for name, xml in shell.items():
        if sheet := sheets.get(name):
            yield Part(name, _with_cells(xml, sheet, printer, on_row))
        else:
            yield Part(name, [xml])


@dataclass
class _Printer:
    style_ids: Mapping[Style, int]
    dialect: Spelling = EXCEL

    def cells(self, block: Block, formula: str) -> list[str]:
        style = self.style_ids[block.style]
        first, *covered = (
            f'<c r="{column_mark(n)}{THIS_ROW}" s="{style}"' for n in range(block.span)
        )
        # A merged cell takes its outline from all the cells that it covers.
        rest = "".join(f"{cell}/>" for cell in covered)
        fills = _filled_area(block)
        return [first + cell_content(formula, value, fills) + rest for value in block.values]

    def gap(self, cols: int) -> str:
        return ""


def _filled_area(block: Block) -> str:
    """Of an array formula. Only a block of one cell fills more than itself."""
    if block.fills is None:
        return ""
    (rows, cols), first = block.fills, f"{column_mark(0)}{THIS_ROW}"
    last = Cell(block.rows[0] + rows - 1, block.cols[0] + cols - 1)
    return first if block.fills == (1, 1) else f"{first}:{last}"


def cell_content(formula: str, value: Value, fills: str = "") -> str:
    """The rest of a `<c` element. Each formula is written out: a shared one is not allowed to
    refer to another sheet."""
    kind = f' t="array" ref="{fills}"' if fills else ""
    f = f"<f{kind}>{formula}</f>" if formula else ""
    match value:
        case None:
            return f">{f}</c>" if f else "/>"
        case bool():
            return f' t="b">{f}<v>{value:d}</v></c>'
        case int():
            return f">{f}<v>{value}</v></c>"
        case ErrorValue():
            return f' t="e">{f}<v>{value.value}</v></c>'
        case str() if formula:
            return f' t="str">{f}{_text("v", value)}</c>'
        case str():
            return f' t="inlineStr"><is>{_text("t", value)}</is></c>'
        case _:
            return f">{f}<v>{number_text(value)}</v></c>"


def _text(tag: str, text: str) -> str:
    """Readers drop outer spaces unless they are told not to, in the way that Excel tells them."""
    spaces = "" if text == text.strip() else ' xml:space="preserve"'
    coded = _NEEDS_CODE.sub(lambda match: f"_x{ord(match[0]):04X}_", escaped(text))
    return f"<{tag}{spaces}>{coded}</{tag}>"


def _with_cells(
    shell: bytes, sheet: SheetPlan, printer: _Printer, on_row: OnRow
) -> Iterator[bytes]:
    before, after = _NO_CELLS.split(shell)
    # Streaming readers, pandas among them, believe the extent that a sheet declares.
    yield _EXTENT.sub(f"A1:{sheet.last_cell}".encode(), before) + b"<sheetData>"
    for number, band, cells in rows_of(sheet, printer):
        height = band.size * POINTS_PER_PIXEL
        hidden = b' hidden="1"' if band.hidden else b""
        yield b'<row r="%d" ht="%g" customHeight="1"%b>%b</row>' % (number, height, hidden, cells)
        on_row()
    yield b"</sheetData>"
    # Of all that the shell has, the schema puts only a protection before the merged cells.
    protection, rest = _PROTECTION.split(after, maxsplit=1)[1:]
    yield protection
    yield from _merges(sheet)
    yield rest


def _merges(sheet: SheetPlan) -> Iterator[bytes]:
    merged = [block for block in sheet.blocks if block.span > 1]
    if not merged:
        return
    yield b"<mergeCells>"
    for block in merged:
        stencil = "".join(
            f'<mergeCell ref="{column_letters(col)}#:{column_letters(col + block.span - 1)}#"/>'
            for col in block.cols
        )
        for row in block.rows:
            yield stencil.replace("#", str(row)).encode()
    yield b"</mergeCells>"
