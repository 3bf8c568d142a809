"""Runs inside a learner's process, to call their function and to keep a problem's import rules.

A copy goes wherever the judge is not installed, so it keeps to Python 3.9 and the standard library.
"""
