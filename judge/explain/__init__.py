"""Finds out why a program fails. Each kind of evidence has a module."""
