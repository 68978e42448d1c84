"""Trying a board out: computer players play on it in another process, which reports as they go."""

from __future__ import annotations

import multiprocessing
import signal
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import Struct

from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board
from ufr_desktop.core.errors import BadInput
from ufr_desktop.crayon import events
from ufr_desktop.crayon.options import GOALS, CrayonSetup, Options
from ufr_desktop.session.worker import Failure

if TYPE_CHECKING:
    from multiprocessing.connection import Connection as Pipe

MOST_ROUNDS = 300


class TrialPlan(Struct, frozen=True):
    pack: Pack
    goal: str  # the other realm of a cross-over is its bundled board
    games: int = 3
    companies: int = 3
    level: str = "hard"


class TrialProgress(Struct, frozen=True):
    round: int
    part: float  # how near the leader is to the goal, from 0 to 1


class TrialGame(Struct, frozen=True):
    """What happened on the board that is on trial."""

    rounds: int
    won: bool
    track: frozenset[tuple[Point, Point]]
    visited: frozenset[str]  # cities where a load was picked up or delivered
    drawn: frozenset[int]
    filled: frozenset[int]


TrialNews = TrialProgress | TrialGame | Failure


def play_trial_game(plan: TrialPlan, seed: int, tell: Callable[[TrialProgress], object]) -> TrialGame:
    from ufr_desktop.crayon.victory import progress
    from ufr_desktop.games.crayon import new_session
    from ufr_desktop.session.host.sight import sight_of
    from ufr_desktop.session.host.simulation import play_out
    from ufr_desktop.session.seats import Seat

    board = load_board(plan.pack)
    packs = {
        realm: plan.pack if realm is board.realm else find_pack(realm.value) for realm in GOALS[plan.goal]
    }
    with new_session(CrayonSetup.of(plan.companies, Options.for_goal(plan.goal), seed), packs, {}) as session:
        for player, name in enumerate(session.players):
            session.set_seat(player, "", Seat(name, plan.level))

        def part(player: int) -> float:
            standings = [progress(sight_of(session, player).view, player, realm) for realm in packs]
            pairs = [
                pair
                for now in standings
                for pair in ((now.cities, now.target.cities), (now.cash, now.target.cash))
            ]
            shares = [min(max(has / needs, 0), 1) for has, needs in pairs if needs]
            return sum(shares) / len(shares)

        def on_turn(_: object) -> None:
            tell(TrialProgress(session.state.table.round, max(map(part, range(plan.companies)))))

        play_out(session, MOST_ROUNDS, on_turn)
        here = [event for _, event in session.events() if event.realm == board.realm]
        table = session.state.table
    built = (pair for event in here if isinstance(event, events.TrackBuilt) for pair in event.sections)
    dealt = [card for event in here if isinstance(event, events.HandDealt) for card in event.cards]
    return TrialGame(
        rounds=min(table.round, MOST_ROUNDS),
        won=table.winner is not None,
        track=frozenset((board.posts[min(pair)].at, board.posts[max(pair)].at) for pair in built),
        visited=frozenset(
            event.city for event in here if isinstance(event, events.LoadPickedUp | events.LoadDelivered)
        ),
        drawn=frozenset([*dealt, *(event.card for event in here if isinstance(event, events.CardDrawn))]),
        filled=frozenset(event.card for event in here if isinstance(event, events.LoadDelivered)),
    )


def _play_all(plan: TrialPlan, pipe: Pipe[TrialNews, object]) -> None:
    """The process. It ends at its next turn if the window's has ended."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError):
        try:
            for seed in range(1, plan.games + 1):
                pipe.send(play_trial_game(plan, seed, pipe.send))
        except BadInput as error:
            pipe.send(Failure(str(error).rstrip("."), ""))
        except Exception as error:
            pipe.send(Failure(f"{type(error).__name__}: {error}", traceback.format_exc()))


class BoardTrial:
    """No call here waits for the games."""

    def __init__(self, plan: TrialPlan) -> None:
        self.plan = plan
        self.games: list[TrialGame] = []
        self.running = True
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe(duplex=False)
        self._process = context.Process(target=_play_all, args=(plan, far_end), name="ufr-trial", daemon=True)
        with far_end:
            self._process.start()

    def news(self) -> Iterator[TrialNews]:
        """What has happened since the last call."""
        while self.running:
            try:
                if not self._pipe.poll():
                    return
                news: TrialNews = self._pipe.recv()
            except (EOFError, OSError):
                news = Failure("the process in which they play has stopped", "")
            if isinstance(news, TrialGame):
                self.games.append(news)
            if isinstance(news, Failure) or len(self.games) == self.plan.games:
                self.stop()
            yield news

    def stop(self) -> None:
        if self.running:
            self.running = False
            self._process.kill()
            self._process.join()
            self._pipe.close()

    def heat(self) -> dict[tuple[Point, Point], float]:
        """The share of the games in which each section was built."""
        times = Counter(pair for game in self.games for pair in game.track)
        return {pair: count / len(self.games) for pair, count in times.items()}

    def visited(self) -> set[str]:
        return {city for game in self.games for city in game.visited}

    def unfilled_cards(self) -> list[int]:
        """Those that somebody held, and nobody filled."""
        filled = {card for game in self.games for card in game.filled}
        return sorted({card for game in self.games for card in game.drawn} - filled)
