"""Decides which cells are computed next, and keeps track of those that wait."""
