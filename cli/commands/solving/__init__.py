"""Commands that deal and decide deals."""
