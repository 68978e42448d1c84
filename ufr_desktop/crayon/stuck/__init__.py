"""A company that cannot go on, and its ways out."""
