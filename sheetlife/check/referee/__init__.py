"""Has the last word, as a proof checker has over a SAT solver.

It knows nothing of how formulas are rewritten or proved. It types starts into the book as it is
written, sets its switches, has the evaluator compute it, and compares with the simulator.
"""
