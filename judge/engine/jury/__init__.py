"""Runs a problem's own programs, confined like submissions. Each starts when it is needed."""

from judge.engine.jury.jury import Jury

__all__ = ["Jury"]
