# Right, but too slow: it fills the cells in reading order, so it finds a contradiction at the
# bottom only after it has tried every way to fill the top.

import sys

from boards import drawn, next_state, read_board, read_numbers
from solver import orphan


def fill(board, target, cell):
    rows, cols = len(target), len(target[0])
    if cell == rows * cols:
        return board
    row, col = divmod(cell, cols)
    decided = [
        (r, c)
        for r in range(max(row - 1, 0), row + (row == rows - 1))
        for c in range(max(col - 1, 0), col + (col == cols - 1))
    ]
    for board[row][col] in 0, 1:
        fits = all(next_state(board, r, c) == target[r][c] for r, c in decided)
        if fits and fill(board, target, cell + 1):
            return board
    return None


task = sys.stdin.read()
numbers, target = read_numbers(task), read_board(task)
print(drawn(orphan(*numbers) if numbers else fill([row[:] for row in target], target, 0)))
