"""The three engines, and what they take and give."""
