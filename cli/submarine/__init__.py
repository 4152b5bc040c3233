"""The `crew submarine` commands."""
