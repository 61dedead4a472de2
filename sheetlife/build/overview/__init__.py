"""The sheet `overview`: a player, the counts with their chart, and the verdict so far.

A formula cannot choose a sheet by number without being volatile or naming every sheet, and
comparing every board with every other would cost the square of their number. So each board is
first packed into a column of whole numbers, its *codes*, in hidden columns. The player unpacks
one column, and the verdict compares columns. Both are exact, and linear in the generations.
"""

from sheetlife.build.overview.codes import code_blocks, pack
from sheetlife.build.overview.counts import counts_blocks, counts_chart
from sheetlife.build.overview.player import player_blocks
from sheetlife.build.overview.verdict import verdict_blocks
from sheetlife.build.plan import Plan
from sheetlife.formula.addresses import Area, Cell
from sheetlife.layout import OVERVIEW
from sheetlife.layout.overview import OverviewLayout
from sheetlife.workbook.model import Band, Block, SheetPlan

_COLUMN = 92
_CHART_HEIGHT = 250
_PLAYER_ROOM = (770, 370)
"""These three are pixels on the screen."""


def overview_sheet(plan: Plan) -> SheetPlan:
    """For a book whose `OverviewLayout` fits on a sheet."""
    look, universe = plan.look, plan.universe
    places = OverviewLayout(universe, plan.generations)
    codes = pack(plan.boards)
    title = Block.at(Cell(1, 1), look.theme.say("title"), look.heading(16))

    _, room_height = _PLAYER_ROOM
    tile = look.tile_within(_PLAYER_ROOM, universe)
    beside_player = universe.rows * tile
    chart_height = min(max(beside_player, look.unzoomed(_CHART_HEIGHT)), look.unzoomed(room_height))
    gap = max(chart_height - beside_player, 0)
    chart_width = look.unzoomed(_COLUMN) * places.counts.right
    return SheetPlan(
        name=OVERVIEW,
        blocks=[
            title,
            *code_blocks(plan, places, codes),
            *player_blocks(plan, places, codes),
            *counts_blocks(plan, places),
            *verdict_blocks(plan, places, codes),
        ],
        widths=[
            *look.bands(_COLUMN, times=places.counts.right),
            *look.bands(16),
            Band(
                places.player.area.right - places.counts.right - 1,
                look.column(tile, places.player.span),
            ),
            Band(places.codes.right - places.player.area.right, _COLUMN, hidden=True),
        ],
        heights=[
            *look.bands(32, 26, 28),
            Band(1, 20, hidden=True),
            Band(universe.rows, tile),
            Band(2, gap / 2 + look.unzoomed(3)),  # two, as one row could not be tall enough
            *look.bands(20, times=places.last_row - places.counts.top + 2),
        ],
        page=Area(1, 1, places.counts.bottom, places.player.area.right),
        pages_tall=None,
        cursor=places.chosen,
        protected=True,
        headers=False,
        chart=counts_chart(plan, places, chart_width, chart_height),
    )
