"""Makes a lesson.

`lesson` checks what was asked for and deals the variants. `handout` writes the folder, with the
printed `pages` and the exercise `books`.
"""
