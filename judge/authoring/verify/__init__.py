"""Checks that a problem is sound, and collects every finding."""
