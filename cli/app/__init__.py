"""The app: its screens, what they ask of Python, and the two ways to host it."""
