"""One part of the long random run, for either game."""

from itertools import count


def play_part(audited_game, part, least_steps, record_property):
    """Plays this part's seeds until they make enough steps. A failure names its seed."""
    steps = 0
    for games in count(1):
        seed = 10_000 * (part + 1) + games
        try:
            steps += audited_game(seed)
        except Exception as error:
            error.add_note(f"in audited_game({seed})")
            raise
        if steps >= least_steps:
            break
    record_property("steps", steps)
    record_property("games", games)
