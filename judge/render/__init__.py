"""Shows reports and problems as terminal text or JSON. Decides nothing."""
