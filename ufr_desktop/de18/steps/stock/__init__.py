"""A stock round: turns, and founding companies."""
