"""Arguments: short chains of sentences that prove a deal lost."""
