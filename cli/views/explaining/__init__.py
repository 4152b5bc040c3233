"""Views for the commands that say why, who and which card."""
