"""Turns a source file into a program that the sandbox can run."""
