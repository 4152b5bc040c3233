"""Views for the commands that deal and decide deals."""
