"""Works out who was dealt what, from the cards that were played and those still held."""
