"""Views for the commands that sum up many deals."""
