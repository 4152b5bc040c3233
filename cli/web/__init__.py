"""Draws a report as one web page. Its script is given every step, and knows no rules."""
