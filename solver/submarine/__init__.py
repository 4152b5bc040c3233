"""Whether the player to move in SubMarine can force a win."""
