"""A chart for .xlsx, carrying its present values so that previews can draw it."""

from typing import Any

from openpyxl import chart as drawn
from openpyxl.chart.data_source import (
    AxDataSource,
    NumData,
    NumDataSource,
    NumRef,
    NumVal,
    StrData,
    StrRef,
    StrVal,
)
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series as DrawnSeries
from openpyxl.chart.series import SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties

from sheetlife.formula.syntax.printing import spell
from sheetlife.formula.syntax.tree import fixed, fixed_range
from sheetlife.workbook.model import Chart, Series

_CM_PER_PIXEL = 2.54 / 96
_EMU_PER_POINT = 12_700


def make_chart(chart: Chart, sheet: str) -> drawn.LineChart | drawn.BarChart:
    """For the sheet that holds its cells."""
    result = drawn.BarChart(gapWidth=40, varyColors=False) if chart.bars else drawn.LineChart()
    result.width = chart.width * _CM_PER_PIXEL  # type: ignore[assignment]
    result.height = chart.height * _CM_PER_PIXEL
    result.roundedCorners = False
    result.series = [
        DrawnSeries(
            idx=number,
            order=number,
            tx=_label(line, sheet),
            val=NumDataSource(numRef=_numbers(line, sheet)),
            **(_as_bars if chart.bars else _as_line)(line, chart, sheet),
        )
        for number, line in enumerate(chart.lines)
    ]
    assert result.legend is not None and result.y_axis.majorGridlines is not None
    result.legend.position = "b"
    result.legend.overlay = False
    result.legend.txPr = _lettering(chart.font_size)
    result.x_axis.axPos = "b"
    result.y_axis.majorGridlines.spPr = _stroke(chart.grid_colour, 0.75)
    for axis in (result.x_axis, result.y_axis):
        axis.delete = False  # left unsaid, Excel hides the axis
        axis.txPr = _lettering(chart.font_size)
    return result


def _as_line(line: Series, chart: Chart, sheet: str) -> dict[str, Any]:
    return {
        "cat": AxDataSource(numRef=_numbers(chart.across, sheet)),
        "spPr": _stroke(line.colour, chart.line_width, line.dashed),
        "marker": Marker("none"),
        "smooth": False,
    }


def _as_bars(bars: Series, chart: Chart, sheet: str) -> dict[str, Any]:
    texts = [StrVal(idx=index, v=str(text)) for index, text in enumerate(chart.across.values)]
    stored = StrData(ptCount=len(texts), pt=texts)
    return {
        "cat": AxDataSource(strRef=StrRef(_cells(chart.across, sheet), strCache=stored)),
        "spPr": GraphicalProperties(solidFill=bars.colour.removeprefix("#")),
    }


def _cells(series: Series, sheet: str) -> str:
    return spell(fixed_range(series.area, sheet), series.heading_cell)


def _label(series: Series, sheet: str) -> SeriesLabel:
    heading = spell(fixed(series.heading_cell, sheet), series.heading_cell)
    stored = StrData(ptCount=1, pt=[StrVal(idx=0, v=series.heading)])
    return SeriesLabel(strRef=StrRef(heading, strCache=stored))


def _numbers(series: Series, sheet: str) -> NumRef:
    points = [NumVal(idx=index, v=value) for index, value in enumerate(series.values)]
    return NumRef(_cells(series, sheet), numCache=NumData(ptCount=len(points), pt=points))


def _stroke(colour: str, points: float, dashed: bool = False) -> GraphicalProperties:
    line = LineProperties(solidFill=colour.removeprefix("#"), w=round(points * _EMU_PER_POINT))
    if dashed:
        line.prstDash, line.cap = "sysDot", "flat"
    return GraphicalProperties(ln=line)


def _lettering(points: float) -> RichText:
    characters = CharacterProperties(sz=round(points * 100))
    return RichText(p=[Paragraph(pPr=ParagraphProperties(defRPr=characters), r=[])])
