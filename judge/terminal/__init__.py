"""Shows reports and problems as terminal text. Decides nothing."""
