"""What a player is asked, and the panel that takes the answer."""
