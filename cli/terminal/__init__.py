"""Draws with rich, which is slow to load: import these only when there is something to draw."""
