"""Messages, the catalogue of all that `crew` says, and the one renderer that joins them."""
