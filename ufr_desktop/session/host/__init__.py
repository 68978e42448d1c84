"""The host and its insides: the whole state, the save, history, clocks and computer players."""
