"""Where a process that calls a problem's functions starts. Needs only the kit."""
