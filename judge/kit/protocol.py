"""The exit statuses by which a task answers the judge."""

DONE, REFUSED = 42, 43
