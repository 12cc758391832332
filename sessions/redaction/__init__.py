"""Finds other children's names, so that none leaves in a child's record."""
