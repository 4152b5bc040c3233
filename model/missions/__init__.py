"""What a mission asks for, as data that the referee and every engine read."""
