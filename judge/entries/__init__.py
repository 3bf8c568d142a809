"""Where the judge's Python starts inside a program's process. Needs only the kit."""
