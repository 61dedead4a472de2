"""Computes one formula for a batch of cells at once."""
