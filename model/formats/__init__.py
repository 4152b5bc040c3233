"""Reading and writing deals."""
