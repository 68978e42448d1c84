"""Share prices, shares and loans."""
