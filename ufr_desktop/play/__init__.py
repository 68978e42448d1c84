"""A running game: seats, history, undo and autosave."""
