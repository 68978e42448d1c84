"""Computer players, and the planning that the coach shares with them."""
