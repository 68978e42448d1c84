"""The dialogs that start a game and change its seats."""
