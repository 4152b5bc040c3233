"""Judges set-ups, cards shown and tricks, and returns facts.

It shares the goals of `crew.model.goals` with the engines, and nothing else.
"""
