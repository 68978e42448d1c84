"""Lessons at the real table, and help on the question in hand."""
