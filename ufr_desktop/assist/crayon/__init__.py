"""Help for a person at the crayon table."""
