"""Help for a person at 18DE."""
