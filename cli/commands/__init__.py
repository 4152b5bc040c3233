"""One file for each command. Its function has the same name, and its docstring is the help."""
