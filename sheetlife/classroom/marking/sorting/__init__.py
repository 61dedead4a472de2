"""Sorts what came back: which files are work, whose each is, and which of a pupil's counts."""
