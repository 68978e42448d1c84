"""The table for Ultimate Fantasy Rails and its two base games."""
