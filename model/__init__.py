"""The game: cards, deals, goals, positions, the referee and the file formats."""
