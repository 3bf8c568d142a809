"""HTML problem sets: written to a folder, or served with a place to submit."""
