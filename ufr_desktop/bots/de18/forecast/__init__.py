"""A fast model of the rest of the game: money, trains and share prices, with no map."""
