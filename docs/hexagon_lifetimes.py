"""Does a hexagonal colony that does not die quickly never die? The tables of hexagons.md."""

from collections import Counter

import numpy as np

from sheetlife import place

UNIVERSE = place(rows=61, cols=61, rule="hex", edges="dead").universe
GENERATIONS = 300
ENDS = {10: "dies by 10", 30: "dies in 11 to 30", GENERATIONS: "dies later"}

# Each cell's place from the middle: rows down, and half cells across.
ROW, COL = np.indices(UNIVERSE.shape) - 30
HALVES = 2 * COL + ROW % 2
RIM = (abs(ROW) == 30) | (abs(COL) == 30)


def hexagon(radius):
    return (abs(ROW) <= radius) & (abs(ROW) + abs(HALVES) <= 2 * radius)


def random_colonies(count):
    boards = np.zeros((count, *UNIVERSE.shape), bool)
    boards[:, hexagon(2)] = np.random.default_rng(0).random((count, 19)) < 0.5
    return boards


def symmetric_colonies():
    """Every colony within radius 3 that has both an upright and a level mirror."""
    _, orbits = np.unique((abs(ROW) + 1j * abs(HALVES))[hexagon(3)], return_inverse=True)
    choices = np.arange(1, 2 ** (orbits.max() + 1))
    boards = np.zeros((len(choices), *UNIVERSE.shape), bool)
    boards[:, hexagon(3)] = choices[:, None] >> orbits & 1
    return boards


def census(boards):
    """Steps them all together. One that touches the edge is no longer on the endless plane."""
    tally, last_death = Counter(), 0
    for generation in range(GENERATIONS + 1):
        dead, out = ~boards.any(axis=(1, 2)), boards[:, RIM].any(axis=1)
        if dead.any():
            tally[ENDS[min(end for end in ENDS if generation <= end)]] += dead.sum()
            last_death = generation
        tally["reaches the edge"] += out.sum()
        boards = UNIVERSE.step(boards[~dead & ~out])
    tally[f"alive inside at {GENERATIONS}"] = len(boards)
    for end in [*ENDS.values(), *(end for end in tally if end not in ENDS.values())]:
        print(f"  {end}: {tally[end]}")
    print(f"  last death: generation {last_death}")


def lifetime(universe, board):
    return next(n for n, board in enumerate(universe.history(board)) if not board.any())


print("10,000 random colonies within radius 2")
census(random_colonies(10_000))
print("Every colony with two mirrors within radius 3")
census(symmetric_colonies())

print("Radius 2, odd rows filled: dies in", lifetime(UNIVERSE, hexagon(2) & (ROW % 2 == 1)))
for row in (21, 201, 2001):
    colony = place("rocket@5,20,turn120", f"hex-blinker@{row},21", rows=row + 21, cols=40)
    print(
        f"A rocket aimed at a blinker in row {row}: dies in",
        lifetime(colony.universe, colony.board),
    )
