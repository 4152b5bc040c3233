"""The `crew` command: read, ask, show."""
