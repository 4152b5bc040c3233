"""Advice for a player who sees one hand."""
