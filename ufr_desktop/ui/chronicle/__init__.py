"""A game's events as the log and the replay slider tell them."""
