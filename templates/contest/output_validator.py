# Judges an answer: python3 validator.py INPUT JURY_ANSWER FEEDBACK_FOLDER < ANSWER
# It exits with 42 for a right answer, and 43 for a wrong one.

import sys
from pathlib import Path

from boards import NOT_POSSIBLE, Fillings, around, lasts, read_board, read_numbers, step

ACCEPTED, WRONG = 42, 43


def has_predecessor(board):
    """Goes through the cells in reading order, with every way to fill the last two rows.

    Its time depends on the size alone, so no board is a hard case.
    """
    rows, cols = len(board), len(board[0])
    slots = 2 * cols + 3  # from a cell's first neighbour to its last; they are used in a ring
    fillings = Fillings(slots)
    possible = fillings.all
    for cell in range(rows * cols):
        row, col = divmod(cell, cols)
        neighbours = [(r * cols + c) % slots for r, c in around(row, col, rows, cols)]
        possible &= fillings.leading_to(board[row][col], cell % slots, neighbours)
        if not possible:
            return False
        possible = fillings.forget(possible, (cell - cols - 1) % slots)
    return True


def says_impossible(text):
    return text.upper().split() == NOT_POSSIBLE.split()


def fault(task, jury, answer):
    """What is wrong with an answer, or None."""
    if says_impossible(answer):
        return None if says_impossible(jury) else "there is such a board"
    board, numbers = read_board(answer), read_numbers(task)
    if board is None:
        return "it is neither a board nor NOT POSSIBLE"
    if numbers is None:
        return None if step(board) == read_board(task) else "it does not lead to the given board"
    if [len(board), len(board[0])] != numbers[:2]:
        return "the board has another size"
    if not lasts(board, numbers[2]):
        return "it dies out too early"
    return "it has a predecessor" if has_predecessor(board) else None


if __name__ == "__main__":
    task, jury, feedback = map(Path, sys.argv[1:4])
    answer = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    found = fault(task.read_text(), jury.read_text(), answer)
    (feedback / "judgemessage.txt").write_text(found or "right")
    sys.exit(WRONG if found else ACCEPTED)
