"""What a colony becomes, and what it leaves.

On a board, a game ends when a board recurs (`on_board`). On the plane (`on_plane`), a population
that has begun to repeat is only a hint, and the fate is then proved (`proof`):

- The cells are parted into *bodies*, each of which, left alone, goes round an *orbit*: it comes
  back as itself, in place or moved (`bodies`).
- Cells more than two steps apart cannot affect each other. So if no two bodies ever come that near,
  they go on for ever (`contacts`). A *hull*, an octagon that moves with a body, rules out most.
- What is left over may be an *engine*, such as a gun: it comes back too, having made new bodies.

The result is a `Future`, which knows every later generation. `objects` counts a body's parts.
"""

from sheetlife.fates.game import Game
from sheetlife.fates.motion import Spaceship
from sheetlife.fates.objects import Tally
from sheetlife.fates.running import run
from sheetlife.fates.words import describe_game

__all__ = ["Game", "Spaceship", "Tally", "describe_game", "run"]
