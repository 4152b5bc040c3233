"""Views for the commands that check the solver."""
