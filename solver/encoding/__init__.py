"""The constraint model, written once for SAT and CP-SAT. docs/methods.md explains it."""
