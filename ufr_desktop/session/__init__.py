"""A running game of any kind: the messages to and from its host. Names no game, and imports no Qt."""
