# Wrong: it tries some random boards, and takes its failure for a proof.

import random
import sys

from boards import drawn, read_board, read_numbers, step
from solver import orphan


def guess(target):
    rng = random.Random(0)
    for _ in range(300):
        board = [[rng.getrandbits(1) for _ in row] for row in target]
        if step(board) == target:
            return board
    return None


task = sys.stdin.read()
numbers = read_numbers(task)
print(drawn(orphan(*numbers) if numbers else guess(read_board(task))))
