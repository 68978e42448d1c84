"""What the windows show of a table that is shared over a network, to its host and its guests."""
