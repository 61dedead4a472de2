"""A universe whose two pairs of edges may differ, as they do on a cylinder."""

from dataclasses import dataclass

import numpy as np

from sheetlife.check.discovery.probing import layout_of
from sheetlife.check.proof.premises import DEAD, Frame
from sheetlife.formula.addresses import Area
from sheetlife.life import Board, Rule, Universe
from sheetlife.messages import Message, message

_EDGES = {
    (True, True): "torus",
    (False, False): "dead",
    (True, False): "top_to_bottom",
    (False, True): "left_to_right",
}


@dataclass(frozen=True)
class FoundUniverse:
    shape: tuple[int, int]
    rule: Rule
    wraps: tuple[bool, bool]
    """Whether the top is joined to the bottom, and the left to the right."""

    @property
    def edges(self) -> str:
        return _EDGES[self.wraps]

    @property
    def edges_in_words(self) -> Message:
        return message(f"terms.{self.edges}")

    @property
    def nearest(self) -> Universe:
        """The nearest that there is: a cylinder is taken for a box."""
        return Universe(*self.shape, self.rule, "torus" if all(self.wraps) else "dead")

    @property
    def summary(self) -> Message:
        rows, cols = self.shape
        edges, rule = self.edges_in_words, str(self.rule)
        return message("report.found", rows=rows, cols=cols, edges=edges, rule=rule)

    def frame(self, area: Area) -> Frame:
        frame = Frame.of(layout_of(area, self.rule, "torus"))
        if not self.wraps[0]:
            frame.identities[[0, -1]] = DEAD
        if not self.wraps[1]:
            frame.identities[:, [0, -1]] = DEAD
        return frame

    def step(self, board: Board) -> Board:
        """A dead edge is a row or a column of a torus that is cleared after every step."""
        wide = np.pad(board, [(0, int(not wraps)) for wraps in self.wraps])
        rows, cols = wide.shape
        return Universe(rows, cols, self.rule).step(wide)[: self.shape[0], : self.shape[1]]
