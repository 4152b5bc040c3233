"""Commands that check the solver."""
