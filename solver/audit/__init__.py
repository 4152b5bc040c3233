"""Ways to check the solver and its rules. docs/auditing.md describes them."""
