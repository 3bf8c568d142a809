"""The judge's own format."""
