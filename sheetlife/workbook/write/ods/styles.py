"""The styles of an .ods, in which even a width, a page or a conditional format is a style."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeVar

from odf import number, text
from odf import style as odf

from sheetlife.formula.addresses import Cell
from sheetlife.formula.syntax.printing import OPENFORMULA, quoted, spell
from sheetlife.formula.syntax.tree import Constant
from sheetlife.workbook.model import (
    FONT,
    FONT_SIZE,
    POINTS_PER_PIXEL,
    Block,
    Highlight,
    Saying,
    SheetPlan,
    Style,
    Validation,
    Workbook,
)

Key = TypeVar("Key", bound=Hashable)

_ALIGNMENTS = {"left": "start", "center": "center", "right": "end"}


class CellLook(NamedTuple):
    """All that one cell style has to say."""

    style: Style
    highlight: Highlight | None
    sheet: str | None
    """Calc applies a style's conditional format on one sheet only, so each needs its own."""

    @classmethod
    def of(cls, block: Block, sheet: SheetPlan) -> Self:
        return cls(block.style, block.highlight, sheet.name if block.highlight else None)


class TableLook(NamedTuple):
    """How a sheet is printed, and whether it has a tab."""

    landscape: bool
    pages_tall: int | None
    hidden: bool

    @classmethod
    def of(cls, sheet: SheetPlan) -> Self:
        return cls(sheet.landscape, sheet.pages_tall, sheet.hidden)


@dataclass(frozen=True)
class StyleNames:
    """What the document calls each thing that its tables refer to."""

    cells: dict[CellLook, str]
    rows: dict[float, str]
    columns: dict[float, str]
    tables: dict[TableLook, str]
    validations: dict[Validation, str]

    def table(self, sheet: SheetPlan) -> str:
        return self.tables[TableLook.of(sheet)]


def name_styles(book: Workbook) -> StyleNames:
    """Number each distinct look in the book."""
    looks = (CellLook.of(block, sheet) for sheet in book.sheets for block in sheet.blocks)
    return StyleNames(
        cells=_named("ce", looks),
        rows=_named("ro", (band.size for sheet in book.sheets for band in sheet.heights)),
        columns=_named("co", (band.size for sheet in book.sheets for band in sheet.widths)),
        tables=_named("ta", map(TableLook.of, book.sheets)),
        validations=_named("val", (block.accepts for block in book.blocks if block.accepts)),
    )


def add_styles(document: Any, names: StyleNames) -> None:
    """Define every named style in the document."""
    font = odf.TextProperties(fontfamily=FONT, fontsize=f"{FONT_SIZE}pt")
    document.styles.addElement(styled("Default", "table-cell", font))
    used = (it for look in names.cells if look.highlight for it in look.highlight.in_order)
    nest(document.styles, *map(_highlight_style, {it.name: it for it in used}.values()))
    nest(document.styles, *_number_formats())

    add = document.automaticstyles.addElement
    for look, name in names.cells.items():
        add(_cell_style(name, *look))
        if isinstance(look.style.number_format, Saying):
            nest(document.styles, *_saying_formats(f"{name}-says", look.style.number_format))
    for height, name in names.rows.items():
        row = odf.TableRowProperties(rowheight=length(height), useoptimalrowheight="false")
        add(styled(name, "table-row", row))
    for width, name in names.columns.items():
        add(styled(name, "table-column", odf.TableColumnProperties(columnwidth=length(width))))
    for (landscape, pages_tall, hidden), name in names.tables.items():
        tab = odf.TableProperties(display=str(not hidden).lower())
        add(styled(name, "table", tab, masterpagename=name))
        add(_page_layout(f"{name}-layout", landscape, pages_tall))
        document.masterstyles.addElement(_master_page(name, f"{name}-layout"))


def nest(parent: Any, *children: Any) -> Any:
    """The parent, with these children added."""
    for child in children:
        parent.addElement(child)
    return parent


def styled(name: str, family: str, *properties: Any, **attributes: str) -> Any:
    """A style with its properties."""
    return nest(odf.Style(name=name, family=family, **attributes), *properties)


def length(pixels: float) -> str:
    """As ODF spells it."""
    return f"{pixels * POINTS_PER_PIXEL:.2f}pt"


def _named(prefix: str, things: Iterable[Key]) -> dict[Key, str]:
    return {thing: f"{prefix}{n}" for n, thing in enumerate(dict.fromkeys(things), start=1)}


def _number_formats() -> list[Any]:
    """One for each `NumberFormat`, under its name."""
    whole, unless_zero = (number.Number(decimalplaces=0, minintegerdigits=n) for n in (1, 0))
    return [
        nest(number.NumberStyle(name="whole"), whole),
        nest(number.NumberStyle(name="unless_zero"), unless_zero),
        nest(number.NumberStyle(name="nothing"), number.Text()),
    ]


def _saying_formats(name: str, saying: Saying) -> list[Any]:
    when_on = odf.Map(condition="value()>=1", applystylename=f"{name}-this")
    return [
        nest(number.NumberStyle(name=f"{name}-this"), number.Text(text=saying.text)),
        nest(number.NumberStyle(name=name), number.Text(), when_on),
    ]


def _highlight_style(highlight: Highlight) -> Any:
    fill = odf.TableCellProperties(backgroundcolor=highlight.colour)
    font = odf.TextProperties(color=highlight.ink or highlight.colour)
    return styled(highlight.name, "table-cell", fill, font, parentstylename="Default")


def _cell_style(name: str, style: Style, highlight: Highlight | None, sheet: str | None) -> Any:
    box = odf.TableCellProperties(
        backgroundcolor=style.fill or "transparent",
        border=f"0.5pt solid {style.outline}" if style.outline else "none",
        wrapoption="wrap" if style.wrap else "no-wrap",
        shrinktofit=str(style.shrink).lower(),
        verticalalign="middle",
        textalignsource="fix",
    )
    if not style.locked:
        box.setAttribute("cellprotect", "none")
    paragraph = odf.ParagraphProperties(
        textalign=_ALIGNMENTS[style.align], marginleft=f"{style.indent * FONT_SIZE}pt"
    )
    weight = "bold" if style.bold else "normal"
    font = odf.TextProperties(fontsize=f"{style.size:g}pt", fontweight=weight, color=style.ink)
    element = styled(name, "table-cell", box, paragraph, font, parentstylename="Default")
    if style.number_format:
        is_saying = isinstance(style.number_format, Saying)
        element.setAttribute("datastylename", f"{name}-says" if is_saying else style.number_format)
    if highlight and sheet:
        nest(element, *(_condition(it, sheet) for it in highlight.in_order))
    return element


def _condition(highlight: Highlight, sheet: str) -> Any:
    base = Cell(1, 1)
    if isinstance(highlight.value, int | str):
        test = f"cell-content()={spell(Constant(highlight.value), base)}"
    else:
        test = f"is-true-formula({spell(highlight.value, base, OPENFORMULA)})"
    return odf.Map(
        condition=test, applystylename=highlight.name, basecelladdress=f"{quoted(sheet)}.{base}"
    )


def _page_layout(name: str, landscape: bool, pages_tall: int | None) -> Any:
    width, height = sorted(("21cm", "29.7cm"), reverse=landscape)
    page = odf.PageLayoutProperties(
        pagewidth=width,
        pageheight=height,
        printorientation="landscape" if landscape else "portrait",
        tablecentering="horizontal",
        **{f"margin{side}": "1.27cm" for side in ("top", "bottom", "left", "right")},
    )
    # odfpy knows only ODF 1.2, which lacks these two.
    page.attributes[odf.STYLENS, "scale-to-X"] = "1"
    if pages_tall:
        page.attributes[odf.STYLENS, "scale-to-Y"] = str(pages_tall)
    header = nest(odf.HeaderStyle(), odf.HeaderFooterProperties(minheight="0.9cm"))
    return nest(odf.PageLayout(name=name), page, header)


def _master_page(name: str, layout: str) -> Any:
    """Excel offers to repair a file that has none."""
    header = nest(odf.Header(), nest(text.P(), text.SheetName()))
    return nest(odf.MasterPage(name=name, pagelayoutname=layout), header)
