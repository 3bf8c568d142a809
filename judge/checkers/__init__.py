"""Decides whether an output is a right answer. Knows nothing of how the program ended."""
