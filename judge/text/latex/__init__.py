"""Statements converted between the LaTeX of ICPC packages and our Markdown."""
