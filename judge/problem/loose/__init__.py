"""Problems that nobody wrote down: samples as other tools save them, and a user's own helpers."""
