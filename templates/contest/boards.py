# Boards with dead edges, and sets of partial boards. A board is a list of rows of 0 and 1.

NOT_POSSIBLE = "NOT POSSIBLE"


def read_board(text):
    """The board that a text draws in * and ., or None. Spaces and empty lines do not count."""
    rows = ["".join(line.split()) for line in text.replace("\u2026", "...").splitlines()]
    rows = [row for row in rows if row]
    if not rows or any(len(row) != len(rows[0]) or row.strip("*.") for row in rows):
        return None
    return [[int(mark == "*") for mark in row] for row in rows]


def read_numbers(text):
    """M, N and L, or None if the task is a board."""
    return [int(word) for word in text.split()] if text.strip()[0].isdigit() else None


def drawn(board):
    if board is None:
        return NOT_POSSIBLE
    return "\n".join("".join(".*"[cell] for cell in row) for row in board)


def around(row, col, rows, cols):
    """A cell's neighbours on the board."""
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(col - 1, 0), min(col + 2, cols))
        if (r, c) != (row, col)
    ]


def next_state(board, row, col):
    count = sum(board[r][c] for r, c in around(row, col, len(board), len(board[0])))
    return int(count == 3 or (count == 2 and board[row][col]))


def step(board):
    return [[next_state(board, r, c) for c in range(len(board[0]))] for r in range(len(board))]


def lasts(board, steps):
    """Whether it does not die out before this step. To die in the step itself is allowed."""
    for _ in range(steps - 1):
        board = step(board)
    return any(map(any, board))


class Fillings:
    """Sets of ways to fill so many slots with live and dead cells.

    A set is one long number. Its bit k stands for the filling whose cells are the binary digits
    of k, so & and | treat all the fillings at once.
    """

    def __init__(self, slots):
        self.all, self.alive_in = 1, []
        for slot in range(slots):
            size = 1 << slot
            self.alive_in = [each | each << size for each in self.alive_in] + [self.all << size]
            self.all |= self.all << size

    def leading_to(self, wanted, centre, neighbours):
        """The fillings after which the cell in the slot `centre` is in the wanted state."""
        exactly = [self.all, 0, 0, 0]
        for slot in neighbours:
            alive = self.alive_in[slot]
            fewer = [0, *exactly]
            exactly = [same ^ ((same ^ less) & alive) for same, less in zip(exactly, fewer)]
        lives = exactly[3] | (exactly[2] & self.alive_in[centre])
        return lives if wanted else self.all ^ lives

    def forget(self, fillings, slot):
        """The same fillings with anything in this slot."""
        alive = (fillings | fillings << (1 << slot)) & self.alive_in[slot]
        return alive | alive >> (1 << slot)
