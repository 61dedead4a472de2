"""Boards as pictures: one generation, an animation, or a strip of them."""
