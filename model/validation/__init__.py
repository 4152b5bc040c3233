"""Checks a new `Deal` and puts it in its one normal form."""
