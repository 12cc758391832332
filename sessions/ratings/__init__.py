"""Ratings before and after: their items, the grid and the sheets."""
