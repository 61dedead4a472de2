# Wrong: it finds an orphan, but never asks how long the board lives.

import sys

from boards import drawn, read_board, read_numbers
from solver import orphan, predecessor

task = sys.stdin.read()
numbers = read_numbers(task)
print(drawn(orphan(*numbers[:2], 0) if numbers else predecessor(read_board(task))))
