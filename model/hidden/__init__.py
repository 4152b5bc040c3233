"""Deals with unknown cards: the full deals that fit one, and what a player can see of a deal."""
