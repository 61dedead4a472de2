"""A pupil's exercise book, with its sheet of tasks and its sheet for answers."""
