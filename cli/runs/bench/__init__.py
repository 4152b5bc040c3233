"""How fast each engine is, on seeded deals."""
