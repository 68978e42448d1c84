"""The table of 18DE: its map, its finances, and a panel for every decision."""
