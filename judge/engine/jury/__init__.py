"""Runs a problem's own programs, confined like submissions. Each starts when it is needed."""

from judge.engine.jury.answers import Assessment, Conversation
from judge.engine.jury.jury import Jury

__all__ = ["Assessment", "Conversation", "Jury"]
