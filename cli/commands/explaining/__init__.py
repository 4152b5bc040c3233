"""Commands that say why, who and which card."""
