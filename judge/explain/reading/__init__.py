"""Reads sources, outputs and reports for causes. Nothing here runs a program."""
