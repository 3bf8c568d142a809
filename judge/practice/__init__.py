"""Teaching: the smallest failing input, hints, history and what to try next."""
