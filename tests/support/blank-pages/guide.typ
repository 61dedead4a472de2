// No steps, and no count_formula.
