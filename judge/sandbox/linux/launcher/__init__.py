"""The small interpreter that every program is forked from.

Its size is paid for on every fork, and its modules are visible to Python submissions, so these
files import only what is built in. That is why they spell TYPE_CHECKING without `typing`.
"""
