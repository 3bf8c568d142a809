"""Judges the answers, keeps the results, and turns them into marks."""
