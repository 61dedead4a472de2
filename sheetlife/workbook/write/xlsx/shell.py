"""All of an .xlsx but its cells, made with openpyxl: styles, names, views, formats, charts."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import cache
from io import BytesIO
from itertools import groupby
from zipfile import ZipFile

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.formatting.rule import Rule
from openpyxl.packaging.custom import StringProperty
from openpyxl.styles import Alignment, Border, Font, PatternFill, Protection, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.workbook.properties import CalcProperties
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.header_footer import HeaderFooter, HeaderFooterItem
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from sheetlife.formula.addresses import Area, Cell, column_letters
from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import Constant, Range, Ref
from sheetlife.workbook.model import (
    FONT,
    FONT_SIZE,
    Condition,
    Highlight,
    OneOf,
    Saying,
    SheetPlan,
    Style,
    Validation,
    WholeNumbers,
    Workbook,
    numbered,
)
from sheetlife.workbook.write.package import BLANK_SEAL, unzip
from sheetlife.workbook.write.xlsx.chart import make_chart
from sheetlife.workbook.write.xlsx.drawing import add_drawing

_DIGIT_WIDTH = 8.5
"""A column's width is counted in digits of the default font. In Excel one is 9 pixels."""

_NUMBER_FORMATS = {"whole": "0", "unless_zero": "#", "nothing": ";;;"}
_NO_TIME = datetime(1980, 1, 1)
_ANYWHERE = Cell(1, 1)


class _Font(Font):
    """Writes its elements in Excel's order, which Microsoft's validator insists on."""

    __elements__ = ("b", "sz", "color", "name")
    __nested__ = Font.__nested__


class _Writer(ExcelWriter):
    """Leaves the parts of `copies` empty, which saves most of the time."""

    def __init__(self, shell: openpyxl.Workbook, package: BytesIO, copies: set[str]) -> None:
        self.archive, self.copies = ZipFile(package, "w"), copies
        super().__init__(shell, self.archive)

    def write_worksheet(self, ws: Worksheet) -> None:
        if ws.title not in self.copies:
            return super().write_worksheet(ws)
        self.archive.writestr(ws.path[1:], b"")
        return self.manifest.append(ws)


def make_shell(book: Workbook) -> tuple[dict[str, bytes], dict[Style, int]]:
    """The package's parts by name, and the number by which a cell asks for each style."""
    shell = _empty_workbook(book.title)
    copies: set[str] = set()
    for _, alike in groupby(book.sheets, key=lambda sheet: _all_but_cells(sheet, book)):
        first, *others = alike
        _set_up(_add_sheet(shell, first), first, book)
        copies |= {_add_sheet(shell, sheet).title for sheet in others}
    if book.least_change:
        shell.calculation = CalcProperties(
            iterate=True, iterateCount=1, iterateDelta=book.least_change, fullCalcOnLoad=None
        )
    shell.active = shell.sheetnames.index(book.opens_on)
    shell.defined_names.update(_defined(book.names))
    for name, text in book.properties.items():
        shell.custom_doc_props.append(StringProperty(name, text))
    style_ids = {style: _register(style, shell.worksheets[0]) for style in book.styles}

    package = BytesIO()
    _Writer(shell, package, copies).save()  # `shell.save` would stamp the time
    parts = unzip(package)
    for number, sheet in enumerate(book.sheets, start=1):
        if sheet.name in copies:
            parts[sheet_part(number)] = parts[sheet_part(number - 1)]
    for number, sheet in enumerate(book.sheets, start=1):
        if sheet.drawing:
            add_drawing(parts, number, sheet.drawing, book)
    return parts, style_ids


def sheet_part(number: int) -> str:
    """Sheets are numbered from 1."""
    return f"xl/worksheets/sheet{number}.xml"


def _empty_workbook(title: str) -> openpyxl.Workbook:
    shell = openpyxl.Workbook()
    shell.remove(shell.worksheets[0])
    # openpyxl has no public way to set the default font.
    default_font = _Font(name=FONT, size=FONT_SIZE)
    shell._fonts = IndexedList([default_font])  # type: ignore[attr-defined]
    shell._named_styles["Normal"].font = default_font  # type: ignore[attr-defined]
    shell.security = None
    properties = shell.properties
    properties.title, properties.creator, properties.identifier = title, "sheetlife", BLANK_SEAL
    properties.created = properties.modified = _NO_TIME
    return shell


def _all_but_cells(sheet: SheetPlan, book: Workbook) -> object:
    """Equal for sheets whose XML is the same, cells aside."""
    is_singular = sheet.chart or sheet.name == book.opens_on
    name = sheet.name if is_singular else ""
    return replace(sheet, name=name, blocks=(), matrices=(), names={}), _features(sheet)


def _add_sheet(shell: openpyxl.Workbook, sheet: SheetPlan) -> Worksheet:
    """With what the workbook's own part says of it."""
    worksheet: Worksheet = shell.create_sheet(sheet.name)
    worksheet.sheet_state = "hidden" if sheet.hidden else "visible"
    if not sheet.hidden:  # Calc would print it
        worksheet.print_area = str(sheet.page)
    worksheet.defined_names.update(_defined(sheet.names))
    return worksheet


def _defined(names: Mapping[str, Ref | Range]) -> dict[str, DefinedName]:
    """A relative name is stored as it is seen from A1."""
    return {name: DefinedName(name, attr_text=spell(to, Cell(1, 1))) for name, to in names.items()}


def _set_up(worksheet: Worksheet, sheet: SheetPlan, book: Workbook) -> None:
    _set_view(worksheet, sheet, book)
    _set_page(worksheet, sheet)
    _add_features(worksheet, sheet)
    worksheet.protection.sheet = sheet.protected
    if sheet.chart:
        worksheet.add_chart(make_chart(sheet.chart, sheet.name), str(sheet.chart.corner))


def _set_view(worksheet: Worksheet, sheet: SheetPlan, book: Workbook) -> None:
    view = worksheet.sheet_view
    view.zoomScale = view.zoomScaleNormal = book.zoom
    view.showGridLines = False
    # Two selected tabs would be a group, and typing on one would overwrite the other.
    view.tabSelected = sheet.name == book.opens_on
    view.showRowColHeaders = None if sheet.headers else False
    worksheet.freeze_panes = sheet.frozen and str(sheet.frozen)
    for selection in view.selection:
        selection.activeCell = selection.sqref = str(sheet.cursor)
    for cols, band in numbered(sheet.widths):
        columns = worksheet.column_dimensions[column_letters(cols[0])]
        columns.min, columns.max = cols[0], cols[-1]
        columns.width, columns.hidden = round(band.size / _DIGIT_WIDTH, 4), band.hidden


def _set_page(worksheet: Worksheet, sheet: SheetPlan) -> None:
    worksheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    worksheet.page_setup.fitToWidth = 1
    worksheet.page_setup.fitToHeight = sheet.pages_tall or 0
    worksheet.page_setup.orientation = "landscape" if sheet.landscape else "portrait"
    worksheet.page_margins = PageMargins(left=0.5, right=0.5, top=0.8, bottom=0.5, header=0.4)
    worksheet.print_options.horizontalCentered = True
    worksheet.HeaderFooter = header = HeaderFooter(oddHeader=HeaderFooterItem())
    header.oddHeader.center.text = "&A"  # type: ignore[union-attr]  # the sheet's name
    # openpyxl would write these out empty, and Gnumeric would complain of each.
    header.evenHeader = header.evenFooter = header.firstHeader = header.firstFooter = None


def _features(sheet: SheetPlan) -> dict[Highlight | Validation, list[Area]]:
    covered: dict[Highlight | Validation, list[Area]] = defaultdict(list)
    for block in sheet.blocks:
        for feature in (block.highlight, block.accepts):
            if feature:
                covered[feature] += block.areas()
    return covered


def _add_features(worksheet: Worksheet, sheet: SheetPlan) -> None:
    for feature, areas in _features(sheet).items():
        match feature:
            case Highlight():
                for highlight in feature.in_order:
                    rule = _rule(highlight, _corner(areas))
                    worksheet.conditional_formatting.add(" ".join(map(str, areas)), rule)
            case Condition() if not any(area.first == _corner(areas) for area in areas):
                # Programs differ on which cell such a formula is then seen from.
                for area in areas:
                    worksheet.add_data_validation(_validation(feature, [area]))
            case _:
                worksheet.add_data_validation(_validation(feature, areas))


def _rule(highlight: Highlight, corner: Cell) -> Rule:
    if isinstance(highlight.value, int | str):
        wanted = spell(Constant(highlight.value), corner)
        return Rule("cellIs", operator="equal", formula=[wanted], dxf=_look(highlight))
    test = spell(highlight.value, corner)
    return Rule("expression", formula=[test], dxf=_look(highlight), stopIfTrue=True)


@cache
def _look(highlight: Highlight) -> DifferentialStyle:
    font = _Font(color=_argb(highlight.ink or highlight.colour))
    return DifferentialStyle(font=font, fill=_fill(highlight.colour))


def _validation(accepts: Validation, areas: list[Area]) -> DataValidation:
    validation = DataValidation(
        allow_blank=True,
        showErrorMessage=True,
        error=accepts.message[:255],  # Excel's limit
        sqref=" ".join(map(str, areas)),
    )
    match accepts:
        case WholeNumbers(least, most):
            validation.type, validation.operator = "whole", "between"
            validation.formula1 = spell(least, _ANYWHERE)
            validation.formula2 = spell(most, _ANYWHERE)
        case Condition(formula):
            validation.type, validation.errorStyle = (
                "custom",
                "stop" if accepts.refuses else "warning",
            )
            # The formula is read as standing in the corner of the rectangle around all the areas.
            validation.formula1 = spell(formula, _corner(areas))
            if accepts.prompts:
                validation.showInputMessage, validation.prompt = True, validation.error
        case OneOf(name):
            validation.type, validation.formula1 = "list", name
    return validation


def _corner(areas: list[Area]) -> Cell:
    return Cell(min(area.top for area in areas), min(area.left for area in areas))


def _register(style: Style, worksheet: Worksheet) -> int:
    cell = WriteOnlyCell(worksheet)
    cell.font = _Font(name=FONT, size=style.size, bold=style.bold, color=_argb(style.ink))
    cell.alignment = Alignment(
        horizontal=style.align,
        vertical="center",
        indent=int(style.indent),
        wrap_text=style.wrap,
        shrink_to_fit=style.shrink or None,
    )
    if isinstance(style.number_format, Saying):  # Excel allows a format 255 characters
        cell.number_format = '"{}";;'.format(style.number_format.text.replace('"', "”")[:250])
    elif style.number_format:
        cell.number_format = _NUMBER_FORMATS[style.number_format]
    if not style.locked:
        cell.protection = Protection(locked=False)
    if style.fill:
        cell.fill = _fill(style.fill)
    if style.outline:
        side = Side("thin", _argb(style.outline))
        cell.border = Border(left=side, right=side, top=side, bottom=side)
    return cell.style_id


def _fill(colour: str) -> PatternFill:
    """A cell's solid fill shows its foreground, but a conditional format's its background."""
    return PatternFill("solid", fgColor=_argb(colour), bgColor=_argb(colour))


def _argb(colour: str) -> str:
    return colour.replace("#", "FF")
