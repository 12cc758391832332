"""Garbage: turn face-down cards into a run of numbers, one card fewer each round."""
