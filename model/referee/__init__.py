"""Judges set-ups and lines by the rules alone. It shares no logic with any engine."""
