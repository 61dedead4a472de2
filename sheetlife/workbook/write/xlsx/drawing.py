"""Adds a sheet's shapes to an .xlsx package. openpyxl can draw only charts and pictures."""

from sheetlife.formula.syntax.printing import quoted
from sheetlife.workbook.model import FONT, Drawing, Paragraph, Shape, Workbook
from sheetlife.workbook.write.rows import escaped

_EMU_PER_PIXEL = 9525
_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.drawing+xml"


def add_drawing(
    parts: dict[str, bytes], sheet_number: int, drawing: Drawing, book: Workbook
) -> None:
    """To a sheet that has no chart."""
    sheet, name = f"sheet{sheet_number}.xml", f"shapes{sheet_number}.xml"
    links = list(dict.fromkeys(shape.link for shape in drawing.shapes if shape.link))
    parts[f"xl/drawings/{name}"] = _document(drawing, links).encode()
    if links:
        targets = [f"#{quoted(link)}!{book.cursor_on(link)}" for link in links]
        parts[f"xl/drawings/_rels/{name}.rels"] = _relations("hyperlink", targets)
    parts[f"xl/worksheets/_rels/{sheet}.rels"] = _relations("drawing", [f"../drawings/{name}"])
    _append(parts, f"xl/worksheets/{sheet}", f'<drawing xmlns:r="{_RELATIONS}" r:id="rId1"/>')
    kind = f'<Override PartName="/xl/drawings/{name}" ContentType="{_CONTENT_TYPE}"/>'
    _append(parts, "[Content_Types].xml", kind)


def _append(parts: dict[str, bytes], name: str, element: str) -> None:
    """As the last child of the part's root."""
    start, mark, end = parts[name].rpartition(b"</")
    parts[name] = start + element.encode() + mark + end


def _relations(kind: str, targets: list[str]) -> bytes:
    entries = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{escaped(target)}"/>'
        for number, target in enumerate(targets, start=1)
    )
    namespace = f"{_SCHEMAS}/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{entries}</Relationships>'.encode()


def _document(drawing: Drawing, links: list[str]) -> str:
    """The shapes are one group, since an offset from a cell may not be larger than the cell."""
    left, top, width, height = map(_emu, drawing.bounds)
    row, col = drawing.corner
    size = f'cx="{width}" cy="{height}"'
    shapes = "".join(_shape(shape, n, links) for n, shape in enumerate(drawing.shapes, start=3))
    return (
        f'<xdr:wsDr xmlns:xdr="{_SCHEMAS}/drawingml/2006/spreadsheetDrawing" '
        f'xmlns:a="{_SCHEMAS}/drawingml/2006/main" xmlns:r="{_RELATIONS}"><xdr:oneCellAnchor>'
        f"<xdr:from><xdr:col>{col - 1}</xdr:col><xdr:colOff>{left}</xdr:colOff>"
        f"<xdr:row>{row - 1}</xdr:row><xdr:rowOff>{top}</xdr:rowOff></xdr:from><xdr:ext {size}/>"
        '<xdr:grpSp><xdr:nvGrpSpPr><xdr:cNvPr id="2" name="Notes"/>'
        "<xdr:cNvGrpSpPr/></xdr:nvGrpSpPr>"
        f'<xdr:grpSpPr><a:xfrm><a:off x="{left}" y="{top}"/><a:ext {size}/>'
        f'<a:chOff x="{left}" y="{top}"/><a:chExt {size}/></a:xfrm></xdr:grpSpPr>{shapes}'
        '</xdr:grpSp><xdr:clientData fPrintsWithSheet="0"/></xdr:oneCellAnchor></xdr:wsDr>'
    )


def _shape(shape: Shape, number: int, links: list[str]) -> str:
    link = f'<a:hlinkClick r:id="rId{links.index(shape.link) + 1}"/>' if shape.link else ""
    return (
        f'<xdr:sp><xdr:nvSpPr><xdr:cNvPr id="{number}" name="Shape {number}">{link}</xdr:cNvPr>'
        "<xdr:cNvSpPr/></xdr:nvSpPr><xdr:spPr>"
        f'<a:xfrm><a:off x="{_emu(shape.left)}" y="{_emu(shape.top)}"/>'
        f'<a:ext cx="{_emu(shape.width)}" cy="{_emu(shape.height)}"/></a:xfrm>'
        f'<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>{_fill(shape.fill)}'
        f'<a:ln w="{_EMU_PER_PIXEL}">{_fill(shape.outline)}</a:ln></xdr:spPr>'
        f"{_text(shape) if shape.text else ''}</xdr:sp>"
    )


def _text(shape: Shape) -> str:
    anchor, align = ("ctr", "ctr") if shape.centred else ("t", "l")
    return (
        '<xdr:txBody><a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" '
        f'anchor="{anchor}"/>{"".join(_paragraph(line, align) for line in shape.text)}</xdr:txBody>'
    )


def _paragraph(paragraph: Paragraph, align: str) -> str:
    after = f'<a:spcAft><a:spcPts val="{round(paragraph.space_after * 100)}"/></a:spcAft>'
    return (
        f'<a:p><a:pPr algn="{align}">{after}</a:pPr><a:r>'
        f'<a:rPr sz="{round(paragraph.size * 100)}" b="{paragraph.bold:d}">{_fill(paragraph.ink)}'
        f'<a:latin typeface="{FONT}"/></a:rPr><a:t>{escaped(paragraph.text)}</a:t></a:r></a:p>'
    )


def _fill(colour: str | None) -> str:
    if colour is None:
        return "<a:noFill/>"
    return f'<a:solidFill><a:srgbClr val="{colour.removeprefix("#")}"/></a:solidFill>'


def _emu(pixels: float) -> int:
    return round(pixels * _EMU_PER_PIXEL)
