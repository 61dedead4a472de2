"""Steps a 50×100 torus under B34/S34 the usual numpy way: python plain_stepping.py GENERATIONS"""

import sys

import numpy as np

board = (np.random.default_rng(1).random((50, 100)) < 0.35).astype(np.uint8)
for _ in range(int(sys.argv[1])):
    columns = board + np.roll(board, 1, axis=0) + np.roll(board, -1, axis=0)
    neighbours = columns + np.roll(columns, 1, axis=1) + np.roll(columns, -1, axis=1) - board
    board = ((neighbours == 3) | (neighbours == 4)).astype(np.uint8)
