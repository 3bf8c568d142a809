"""Runs a program under limits and says how it ended. Knows no problems and no verdicts."""
