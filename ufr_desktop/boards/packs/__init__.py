"""Board packs: reading and writing the folder of plain text that holds a board."""
