# Wrong: it lets cells beyond the edges take part, and then cuts them off.

import sys

from boards import drawn, read_board, read_numbers
from solver import TooHardError, orphan, predecessor


def cut_out(target):
    empty = [0] * (len(target[0]) + 2)
    try:
        board = predecessor([empty, *([0, *row, 0] for row in target), empty], tries=1)
    except TooHardError:
        return None
    return board and [row[1:-1] for row in board[1:-1]]


task = sys.stdin.read()
numbers = read_numbers(task)
print(drawn(orphan(*numbers) if numbers else cut_out(read_board(task))))
