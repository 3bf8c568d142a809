"""The values of function problems: how they are written down, read and compared.

The driver takes `bulk`, `reading`, `signature` and `writing` along to PyPy, so those keep to
Python 3.9 and import nothing else of the kit.
"""
