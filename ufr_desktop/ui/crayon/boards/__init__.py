"""A realm's board in play: what it shows, and what pointing and clicking do."""
