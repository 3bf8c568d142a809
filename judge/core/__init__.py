"""What decides verdicts. It imports nothing of the operating system's, so a browser can run it."""
