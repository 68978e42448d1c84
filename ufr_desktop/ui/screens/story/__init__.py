"""The story that the end of a game tells."""
