"""The board model, and its packs."""
