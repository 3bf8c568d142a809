"""How a task, or the driver of a learner's function, answers the judge."""

DONE, REFUSED = 42, 43

# The driver's exit statuses. With each, the last line on stderr says why.
NO_VALUE, NO_CALL, BAD_INPUT = 71, 72, 73
PROBE_MARK = "\x1eprobe: "  # on stderr, before each JSON object that the probe reports
TIME_MARK = "\x1edriver's seconds: "  # on stderr, each time that it has worked
