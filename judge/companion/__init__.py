"""Takes problems from Competitive Companion, a browser extension, into folders."""
