"""The host's end: its keys, its socket, and the tables that it opens to guests."""
