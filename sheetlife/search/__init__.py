"""New figures, predecessors, orphans and the olympiad, on a SAT solver.

The rule is written as a logical formula, and CaDiCaL looks for cells that satisfy it. Effort is
measured in the solver's conflicts; the clock can only stop a search. Work on several cores has its
own random numbers and is taken in a fixed order, so the number of cores changes no answer.

    problem    Cells in time. Its `ties` say which are known, and which must be alike.
    figures/   A problem whose last generation is its first, tried in small and symmetric boxes.
    solver/    The rule at one cell as forbidden neighbourhoods, with no helper variables.
    guessing/  Generalised belief propagation, slowly frozen into a board with few mistakes.
    finding/   Mends a guess in small windows, repairs stubborn mistakes in wide ones, chains
               parents for several steps, and thins the answer. `strategy` gives each its turn.
    patches    Shrinks a proof by dropping cells.
    orphans    From the middle outwards, gives each cell the state that is harder to explain.
    counting/  Sweeps that merge equal fronts, and stepping every board.

The words used here:

    gate, site        The rule at one cell in one step; a cell's gates in all the steps.
    mistake           A cell that a board, when stepped, gets wrong.
    conflict, budget  A dead end that the solver learns from; how many one try may take.
    tile              The cells of a small square, which are mended or thinned together.
    layers            A board's generations up to the target, each as one row of cells.
    window            Some sites as a formula. If it has no solution, neither has the board.
    pin               An assumption that keeps a cell at a window's rim as it stands.
    unsat core        The assumptions blamed when there is no solution. An empty one is a proof.
    totalizer         Clauses that count live cells, so that their number can be bounded.
    guess, prior      A board that proves nothing; what a parent is expected to look like.
    front             The cells that a count keeps in mind as it sweeps across the board.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
