"""What the screens ask of Python."""
