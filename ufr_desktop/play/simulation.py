"""Lets the computer players of any game play it out, in this process."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from ufr_desktop.core.percentile import percentile
from ufr_desktop.play.session import Session
from ufr_desktop.storage.errors import CannotSave


def play_out(
    session: Session, max_rounds: int | None = None, on_turn: Callable[[Session], object] | None = None
) -> list[float]:
    """Play until the game ends, round `max_rounds` is over, or a person must decide.

    Returns the processor time that each turn's thinking took, in milliseconds.
    """
    computer = cache(lambda player, level: session.kind.computer(level))
    thinking: dict[int, float] = defaultdict(float)
    while (decision := session.decision) and not _past(session.round, max_rounds):
        level = session.seat(decision.player, decision.side).level
        if level is None:
            break
        if on_turn and decision.turn not in thinking:
            on_turn(session)
        player, view = computer(decision.player, level), session.view(decision.player)
        began = time.process_time()
        action = player.choose(view)
        thinking[decision.turn] += (time.process_time() - began) * 1000
        session.act(action)
        if session.trouble:
            raise CannotSave(session.trouble)
    return list(thinking.values())


def thinking_figures(turns: Sequence[float]) -> dict[str, float]:
    """The mean and the 95th percentile."""
    turns = turns or [0.0]
    return {
        "think_ms_mean": round(statistics.fmean(turns), 2),
        "think_ms_p95": round(percentile(turns, 95), 2),
    }


def _past(round_: int | str, last: int | None) -> bool:
    return last is not None and isinstance(round_, int) and round_ > last
