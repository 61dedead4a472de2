"""All of an .ods but its rows, made with odfpy: tables, names, validations and the view."""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import starmap
from typing import Any

from odf import config, dc, meta, table, text
from odf.namespaces import nsdict
from odf.opendocument import OpenDocumentSpreadsheet

from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.printing import OPENFORMULA, quoted, spell
from sheetlife.formula.syntax.tree import Range, Ref, fixed_range
from sheetlife.workbook.model import (
    Condition,
    OneOf,
    SheetPlan,
    Validation,
    WholeNumbers,
    Workbook,
    numbered,
)
from sheetlife.workbook.write.ods.chart import embed_chart
from sheetlife.workbook.write.ods.drawing import draw_shapes
from sheetlife.workbook.write.ods.styles import StyleNames, add_styles, name_styles, nest
from sheetlife.workbook.write.package import BLANK_SEAL, unzip

_ANYWHERE = Cell(1, 1)
_FROZEN = 2
_NAMESPACES = {prefix: uri for uri, prefix in nsdict.items()} | {
    "of": "urn:oasis:names:tc:opendocument:xmlns:of:1.2",  # without it, every formula is Err:510
    "ooo": "http://openoffice.org/2004/office",
}
_PREFIXES = "chart config dc draw fo meta number of office ooo style svg table text xlink"
_ROOT = re.compile(rb"<(office:document-\w+|manifest:manifest)\b[^>]*>")


def make_shell(book: Workbook) -> tuple[dict[str, bytes], StyleNames]:
    """The package's parts by name. Each table's rows are stand-ins, to be replaced."""
    document = OpenDocumentSpreadsheet()
    names = name_styles(book)
    add_styles(document, names)
    body = document.spreadsheet
    body.addElement(_calculation_settings(book))
    if names.validations:
        validations = (_validation(*pair, book.opens_on) for pair in names.validations.items())
        body.addElement(nest(table.ContentValidations(), *validations))
    tables = [_table(sheet, book, names, document) for sheet in book.sheets]
    nest(tables[0], *_rows_using_every_style(names))
    for element, sheet in zip(tables, book.sheets, strict=True):
        if sheet.names:  # odfpy knows of none in a table
            element.addElement(_named(sheet.names), check_grammar=False)
    nest(body, *tables, _named(book.names))
    document.settings.addElement(_view_settings(book))
    document.meta.addElement(dc.Title(text=book.title))
    for name, value in {"seal": BLANK_SEAL, **book.properties}.items():
        document.meta.addElement(meta.UserDefined(name=name, text=value))

    package = BytesIO()
    document.write(package)
    return {name: _as_odf_1_3(xml) for name, xml in unzip(package).items()}, names


def _calculation_settings(book: Workbook) -> Any:
    # Otherwise Calc takes a mistyped name for a label that it finds in some cell.
    settings = table.CalculationSettings(automaticfindlabels="false")
    if book.least_change:
        once = table.Iteration(status="enable", steps=1, maximumdifference=book.least_change)
        settings.addElement(once)
    return settings


def _table(sheet: SheetPlan, book: Workbook, names: StyleNames, document: Any) -> Any:
    element = table.Table(name=sheet.name, stylename=names.table(sheet))
    if sheet.hidden:
        element.setAttribute("print", "false")
    else:
        element.setAttribute("printranges", _address(fixed_range(sheet.page, sheet.name)))
    if sheet.protected:
        element.setAttribute("protected", "true")
    if sheet.chart:
        element.addElement(nest(table.Shapes(), embed_chart(document, sheet)))
    elif sheet.drawing:
        element.addElement(nest(table.Shapes(), draw_shapes(document, sheet, book)))
    for cols, band in numbered(sheet.widths):
        column = table.TableColumn(
            stylename=names.columns[band.size],
            numbercolumnsrepeated=len(cols),
            visibility="collapse" if band.hidden else "visible",
            defaultcellstylename="Default",
        )
        element.addElement(column)
    return nest(element, nest(table.TableRow(), table.TableCell()))


def _rows_using_every_style(names: StyleNames) -> list[Any]:
    """odfpy drops a style that nothing in its own tree refers to."""
    cells = (table.TableCell(stylename=name) for name in names.cells.values())
    rows = [table.TableRow(stylename=name) for name in names.rows.values()]
    return [nest(table.TableRow(), *cells), *rows]


def _validation(accepts: Validation, name: str, any_sheet: str) -> Any:
    match accepts:
        case WholeNumbers(least, most):
            bounds = ",".join(spell(bound, _ANYWHERE, OPENFORMULA) for bound in (least, most))
            condition = f"cell-content-is-whole-number() and cell-content-is-between({bounds})"
            answer = "stop"
        case Condition(formula):
            condition = f"is-true-formula({spell(formula, _ANYWHERE, OPENFORMULA)})"
            answer = "stop" if accepts.refuses else "warning"
        case OneOf(cells):
            condition, answer = f"cell-content-is-in-list({cells})", "stop"
    validation = table.ContentValidation(
        name=name,
        condition=f"of:{condition}",
        allowemptycell="true",
        basecelladdress=f"{quoted(any_sheet)}.{_ANYWHERE}",
    )
    if isinstance(accepts, Condition) and accepts.prompts:
        validation.addElement(nest(table.HelpMessage(display="true"), text.P(text=accepts.message)))
    refusal = table.ErrorMessage(messagetype=answer, display="true")
    return nest(validation, nest(refusal, text.P(text=accepts.message)))


def _named(names: Mapping[str, Ref | Range]) -> Any:
    return nest(table.NamedExpressions(), *starmap(_named_range, names.items()))


def _named_range(name: str, target: Ref | Range) -> Any:
    corner = target.first if isinstance(target, Range) else target
    return table.NamedRange(
        name=name, cellrangeaddress=_address(target), basecelladdress=_address(corner)
    )


def _address(target: Ref | Range) -> str:
    return spell(target, _ANYWHERE, OPENFORMULA)[1:-1]


def _view_settings(book: Workbook) -> Any:
    def item(name: str, kind: str, value: object) -> Any:
        return config.ConfigItem(name=name, type=kind, text=str(value))

    def looks() -> list[Any]:
        return [
            item("ZoomType", "short", 0),
            item("ZoomValue", "int", book.zoom),
            item("ShowGrid", "boolean", "false"),
        ]

    def panes(frozen: Cell) -> Iterator[Any]:
        for way, side, fixed in (
            ("Horizontal", "Right", frozen.col - 1),
            ("Vertical", "Bottom", frozen.row - 1),
        ):
            yield item(f"{way}SplitMode", "short", _FROZEN if fixed else 0)
            yield item(f"{way}SplitPosition", "int", fixed)
            yield item(f"Position{side}", "int", fixed)

    headers = next(sheet.headers for sheet in book.sheets if sheet.name == book.opens_on)
    sheets = (
        nest(
            config.ConfigItemMapEntry(name=sheet.name),
            item("CursorPositionX", "int", sheet.cursor.col - 1),
            item("CursorPositionY", "int", sheet.cursor.row - 1),
            *(panes(sheet.frozen) if sheet.frozen else ()),
            *looks(),
        )
        for sheet in book.sheets
    )
    view = nest(
        config.ConfigItemMapEntry(),
        item("ViewId", "string", "view1"),
        nest(config.ConfigItemMapNamed(name="Tables"), *sheets),
        item("ActiveTable", "string", book.opens_on),
        item("HasColumnRowHeaders", "boolean", str(headers).lower()),
        *looks(),
    )
    views = nest(config.ConfigItemMapIndexed(name="Views"), view)
    return nest(config.ConfigItemSet(name="ooo:view-settings"), views)


def _as_odf_1_3(xml: bytes) -> bytes:
    """Rewrite the root: odfpy declares 1.2, and whatever namespaces the process has met so far."""

    def root(match: re.Match[bytes]) -> bytes:
        tag = match[1].decode()
        own = tag.partition(":")[0]
        prefixes = _PREFIXES.split() if own == "office" else [own]
        declarations = " ".join(f'xmlns:{prefix}="{_NAMESPACES[prefix]}"' for prefix in prefixes)
        return f'<{tag} {declarations} {own}:version="1.3">'.encode()

    return _ROOT.sub(root, xml, count=1)
