"""Commands that sum up many deals."""
