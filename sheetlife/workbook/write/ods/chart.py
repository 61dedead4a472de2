"""A chart for .ods: a document of its own, shown in a frame on the sheet."""

from collections.abc import Sequence
from typing import Any

from odf import chart as drawn
from odf import draw, style, table, text
from odf.opendocument import OpenDocumentChart

from sheetlife.formula.syntax.printing import quoted
from sheetlife.formula.syntax.tree import Value
from sheetlife.workbook.model import Chart, Series, SheetPlan
from sheetlife.workbook.write.ods.styles import length, nest, styled


def embed_chart(document: Any, sheet: SheetPlan) -> Any:
    """Add the sheet's chart to the package, and give the frame that shows it."""
    chart = sheet.chart
    assert chart is not None
    inner = OpenDocumentChart()
    nest(inner.automaticstyles, *_styles(chart))
    dashes = {"dots1": 1, "dots1length": "100%", "distance": "100%"}
    inner.styles.addElement(draw.StrokeDash(name="dashes", style="rect", **dashes))
    inner.chart.addElement(_chart(chart, quoted(sheet.name)))
    followed = " ".join(
        _cells(series, quoted(sheet.name)) for series in (chart.across, *chart.lines)
    )
    link = draw.Object(
        href=document.addObject(inner),
        type="simple",
        show="embed",
        actuate="onLoad",
        notifyonupdateofranges=followed,
    )
    no_outline = styled("frame", "graphic", _bare())
    document.automaticstyles.addElement(no_outline)
    left, top = sheet.distance_to(chart.corner)
    frame = draw.Frame(
        stylename=no_outline,
        x=length(left),
        y=length(top),
        width=length(chart.width),
        height=length(chart.height),
    )
    return nest(frame, link)


def _chart(chart: Chart, sheet: str) -> Any:
    kind = {"class": "chart:bar" if chart.bars else "chart:line"}
    across = drawn.Axis(dimension="x", name="primary-x", stylename="axis")
    up = drawn.Axis(dimension="y", name="primary-y", stylename="axis")
    plot = nest(
        drawn.PlotArea(stylename="plot", datasourcehaslabels="both"),
        nest(across, drawn.Categories(cellrangeaddress=_cells(chart.across, sheet))),
        nest(up, drawn.Grid(stylename="grid", attributes={"class": "major"})),
        *(
            drawn.Series(
                stylename=f"line{number}",
                valuescellrangeaddress=_cells(line, sheet),
                labelcelladdress=f"{sheet}.{line.heading_cell}",
                attributes=kind,
            )
            for number, line in enumerate(chart.lines)
        ),
        drawn.Wall(stylename="bare"),
    )
    whole = drawn.Chart(
        stylename="bare",
        width=length(chart.width),
        height=length(chart.height),
        href="..",
        type="simple",
        attributes=kind,
    )
    legend = drawn.Legend(legendposition="bottom", stylename="legend")
    return nest(whole, legend, plot, _present_values([chart.across, *chart.lines]))


def _styles(chart: Chart) -> list[Any]:
    def stroke(colour: str, points: float, dashed: bool = False) -> Any:
        kind = {"stroke": "dash", "strokedash": "dashes"} if dashed else {"stroke": "solid"}
        return style.GraphicProperties(**kind, strokecolor=colour, strokewidth=f"{points}pt")

    def paint(line: Series) -> Any:
        if chart.bars:
            return style.GraphicProperties(stroke="none", fill="solid", fillcolor=line.colour)
        return stroke(line.colour, chart.line_width, line.dashed)

    def lettering() -> Any:
        return style.TextProperties(fontsize=f"{chart.font_size}pt")

    return [
        styled("bare", "chart", _bare()),
        styled("legend", "chart", _bare(), lettering()),
        styled("plot", "chart", style.ChartProperties(symboltype="none")),
        styled("axis", "chart", style.ChartProperties(displaylabel="true"), lettering()),
        styled("grid", "chart", stroke(chart.grid_colour, 0.75)),
        *(styled(f"line{number}", "chart", paint(line)) for number, line in enumerate(chart.lines)),
    ]


def _bare() -> Any:
    return style.GraphicProperties(stroke="none", fill="none")


def _present_values(columns: Sequence[Series]) -> Any:
    """The chart's own copy of its data, for programs that do not follow the sheet."""

    def cell(value: Value) -> Any:
        kind = (
            {"valuetype": "string"}
            if isinstance(value, str)
            else {"valuetype": "float", "value": value}
        )
        return nest(table.TableCell(**kind), text.P(text=str(value)))

    rows = zip(*(series.values for series in columns), strict=True)
    return nest(
        table.Table(name="local-table"),
        nest(table.TableHeaderColumns(), table.TableColumn()),
        nest(table.TableColumns(), table.TableColumn(numbercolumnsrepeated=len(columns) - 1)),
        nest(
            table.TableHeaderRows(), nest(table.TableRow(), *(cell(it.heading) for it in columns))
        ),
        nest(table.TableRows(), *(nest(table.TableRow(), *map(cell, row)) for row in rows)),
    )


def _cells(series: Series, sheet: str) -> str:
    return f"{sheet}.{series.area.first}:{sheet}.{series.area.last}"
