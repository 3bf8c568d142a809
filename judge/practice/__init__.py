"""What a learner does: trying, submitting, the history and what to try next."""
