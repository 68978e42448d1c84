"""The board as a computer player measures it: costs, distances and ways."""
