"""The constraint model, written once for SAT and CP-SAT. docs/encoding.md explains it."""
