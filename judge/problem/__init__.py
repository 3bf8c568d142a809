"""Finds problems and reads them into one model."""
