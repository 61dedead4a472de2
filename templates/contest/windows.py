# A right solution.

import sys

from boards import drawn, read_board, read_numbers
from solver import orphan, predecessor

task = sys.stdin.read()
numbers = read_numbers(task)
print(drawn(orphan(*numbers) if numbers else predecessor(read_board(task))))
