"""Games exported from 18xx.games."""
