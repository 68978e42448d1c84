"""What a window shows: the start screen, set-up, a game, its replay and results, and the manual."""
