"""Seeded deals, and drawing and finding task cards."""
