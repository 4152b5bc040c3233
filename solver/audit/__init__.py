"""Ways to check the solver and its rules. docs/commands.md describes them."""
