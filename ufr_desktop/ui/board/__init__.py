"""Drawing a board and what stands on it. Nothing here knows the rules."""
