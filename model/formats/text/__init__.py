"""The pieces of the text format: its words, cards, names and statements."""
