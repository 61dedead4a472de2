"""A sheet's shapes for .ods."""

from collections.abc import Callable
from functools import cache
from typing import Any

from odf import draw, style, text

from sheetlife.formula.syntax.printing import quoted
from sheetlife.workbook.model import FONT, Paragraph, Shape, SheetPlan, Workbook
from sheetlife.workbook.write.ods.styles import length, nest, styled


def draw_shapes(document: Any, sheet: SheetPlan, book: Workbook) -> Any:
    """Add the styles of the sheet's drawing to the document, and give its group of shapes."""
    assert sheet.drawing is not None
    left, top = sheet.distance_to(sheet.drawing.corner)

    @cache
    def added(make: Callable[..., Any], *look: object) -> Any:
        element = make(f"shape{len(document.automaticstyles.childNodes)}", *look)
        document.automaticstyles.addElement(element)
        return element

    def paragraph(line: Paragraph, centred: bool) -> Any:
        look = added(_paragraph_style, line._replace(text=""), centred)
        return text.P(stylename=look, text=line.text)

    def rectangle(shape: Shape) -> Any:
        box = draw.CustomShape(  # the text in a `draw:rect` is not wrapped
            stylename=added(_box_style, shape.fill, shape.outline, shape.centred),
            x=length(left + shape.left),
            y=length(top + shape.top),
            width=length(shape.width),
            height=length(shape.height),
        )
        nest(box, *(paragraph(line, shape.centred) for line in shape.text))
        box.addElement(draw.EnhancedGeometry(type="rectangle"))
        if shape.link:
            target = f"#{quoted(shape.link)}.{book.cursor_on(shape.link)}"
            return nest(draw.A(href=target, type="simple"), box)
        return box

    return nest(draw.G(), *map(rectangle, sheet.drawing.shapes))


def _box_style(name: str, fill: str | None, outline: str | None, centred: bool) -> Any:
    box = style.GraphicProperties(
        **({"fill": "solid", "fillcolor": fill} if fill else {"fill": "none"}),
        **({"stroke": "solid", "strokecolor": outline} if outline else {"stroke": "none"}),
        textareahorizontalalign="justify",
        textareaverticalalign="middle" if centred else "top",
        autogrowheight="false",
        wrapoption="wrap",
        padding="0pt",
    )
    return styled(name, "graphic", box)


def _paragraph_style(name: str, line: Paragraph, centred: bool) -> Any:
    place = style.ParagraphProperties(
        textalign="center" if centred else "start", marginbottom=f"{line.space_after:g}pt"
    )
    font = style.TextProperties(
        fontfamily=FONT,
        fontsize=f"{line.size:g}pt",
        fontweight="bold" if line.bold else "normal",
        color=line.ink,
    )
    return styled(name, "paragraph", place, font)
