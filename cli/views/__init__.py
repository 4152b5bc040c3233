"""Drawing with rich. A command imports its view only once it has something to draw."""
