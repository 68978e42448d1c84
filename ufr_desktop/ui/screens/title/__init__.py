"""The parts of the start screen. Like it, they import no rules until a game is asked for."""
