"""Makes a lesson, or adds to one.

`request` checks what was asked for, and `dealing` gives each pupil a variant. `handout` writes the
folder, with the printed `pages` and the exercise `books`, and `leftovers` makes room for them.
"""
