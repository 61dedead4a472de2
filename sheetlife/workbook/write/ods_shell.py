"""All of an .ods but its rows, made with odfpy: tables, names, validations and the view."""

import re
from io import BytesIO
from typing import Any

from odf import config, dc, meta, table, text
from odf.namespaces import nsdict
from odf.opendocument import OpenDocumentSpreadsheet

from sheetlife.formula.addresses import Cell
from sheetlife.formula.printing import OPENFORMULA, quoted, spell
from sheetlife.formula.tree import Range, Ref, fixed_range
from sheetlife.workbook.model import Sheet, WholeNumbers, Workbook, numbered
from sheetlife.workbook.write.ods_chart import embed_chart
from sheetlife.workbook.write.ods_styles import StyleNames, add_styles, name_styles, nest
from sheetlife.workbook.write.package import BLANK_SEAL, unzip

_ANYWHERE = Cell(1, 1)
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
    # Otherwise Calc takes a mistyped name for a label that it finds in some cell.
    body.addElement(table.CalculationSettings(automaticfindlabels="false"))
    if names.validations:
        validations = (_validation(*pair, book.opens_on) for pair in names.validations.items())
        body.addElement(nest(table.ContentValidations(), *validations))
    tables = [_table(sheet, names, document) for sheet in book.sheets]
    nest(tables[0], *_rows_using_every_style(names))
    nest(body, *tables)
    named = (_named_range(name, target) for name, target in book.names.items())
    body.addElement(nest(table.NamedExpressions(), *named))
    document.settings.addElement(_view_settings(book))
    nest(document.meta, dc.Title(text=book.title), meta.UserDefined(name="seal", text=BLANK_SEAL))

    package = BytesIO()
    document.write(package)
    return {name: _as_odf_1_3(xml) for name, xml in unzip(package).items()}, names


def _table(sheet: Sheet, names: StyleNames, document: Any) -> Any:
    element = table.Table(
        name=sheet.name,
        stylename=names.table(sheet),
        printranges=_address(fixed_range(sheet.page, sheet.name)),
    )
    if sheet.chart:
        element.addElement(nest(table.Shapes(), embed_chart(document, sheet)))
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


def _validation(accepts: WholeNumbers, name: str, any_sheet: str) -> Any:
    least, most = (spell(bound, _ANYWHERE, OPENFORMULA) for bound in (accepts.least, accepts.most))
    validation = table.ContentValidation(
        name=name,
        condition=f"of:cell-content-is-whole-number() and cell-content-is-between({least},{most})",
        allowemptycell="true",
        basecelladdress=f"{quoted(any_sheet)}.A1",
    )
    refusal = table.ErrorMessage(messagetype="stop", display="true")
    return nest(validation, nest(refusal, text.P(text=accepts.message)))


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

    sheets = (
        nest(
            config.ConfigItemMapEntry(name=sheet.name),
            item("CursorPositionX", "int", sheet.cursor.col - 1),
            item("CursorPositionY", "int", sheet.cursor.row - 1),
            *looks(),
        )
        for sheet in book.sheets
    )
    view = nest(
        config.ConfigItemMapEntry(),
        item("ViewId", "string", "view1"),
        nest(config.ConfigItemMapNamed(name="Tables"), *sheets),
        item("ActiveTable", "string", book.opens_on),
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
