"""Expands the macros that a LaTeX statement or formula defines, before anything reads it."""
