"""Computer players, and the planning that the advisor shares with them."""
