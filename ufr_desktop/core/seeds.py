"""The seed of a new game."""

import secrets


def new_seed() -> int:
    """It alone gives the deck order, so it is too long to be worked out from the cards that were seen."""
    return secrets.randbits(128)
