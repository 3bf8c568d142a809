"""The user's own code library: the headers and modules that a program draws from elsewhere."""
