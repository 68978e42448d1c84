"""Board packs: the model and its files."""
