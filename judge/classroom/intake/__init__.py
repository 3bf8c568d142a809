"""Accounts for every file that a class handed in: whose it is, and what it answers."""
