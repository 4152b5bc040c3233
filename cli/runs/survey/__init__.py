"""How often deals can be won."""
