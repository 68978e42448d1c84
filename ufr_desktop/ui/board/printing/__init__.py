"""A board as printed: everything that is there before the game begins."""
