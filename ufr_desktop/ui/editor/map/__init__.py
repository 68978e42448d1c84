"""The editor's map: the game's own view, the tools that act on it, and what they lay over it."""
