"""Builds the app as a static site."""
