"""All that is said about an answer, as plain data that any screen can draw."""
