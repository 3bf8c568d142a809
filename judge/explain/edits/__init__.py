"""Small changes to a program's text, which keep its layout and comments.

`python.edits_of` and `c.edits_of` are pure functions. They serve to mend a wrong program, and as
well to make wrong programs from a right one. An edited program need not compile.
"""
