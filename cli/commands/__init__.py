"""A module for each command. To add one, list it in `COMMANDS` in cli/main.py."""
