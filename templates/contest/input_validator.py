# Exits with 42 if the standard input is a task, written exactly as the statement says.

import re
import sys

text = sys.stdin.buffer.read()
is_board = re.fullmatch(rb"([*.]{2,15}\n){2,15}", text) and len(set(map(len, text.split()))) == 1
is_numbers = re.fullmatch(rb"([2-9]|10) ([2-9]|10) ([0-9]|10)\n", text)
sys.exit(42 if is_board or is_numbers else 43)
