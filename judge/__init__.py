"""A practice judge. The Python API is `judge.engine`."""

# Every launcher imports this file, so it imports nothing.
__version__ = "0.3.0"
