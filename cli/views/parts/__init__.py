"""Pieces of a deal that several views draw."""
