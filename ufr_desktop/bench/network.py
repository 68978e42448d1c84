"""What the network adds to playing an action and to opening a game, on loopback."""

import asyncio
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from ufr_desktop.bench.measuring import Figure, scratch_home
from ufr_desktop.boards.packs.pack import find_pack, forget_boards
from ufr_desktop.core.percentile import percentile
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.options import MOST_COMPANIES, CrayonSetup, Options, Target
from ufr_desktop.games.crayon import new_session
from ufr_desktop.games.registry import AnySession, open_session
from ufr_desktop.network.addresses import LOOPBACK
from ufr_desktop.network.hosting.server import GameServer
from ufr_desktop.network.invitation import Invitation
from ufr_desktop.network.joining.guest import Guest
from ufr_desktop.session import requests
from ufr_desktop.session.host.sight import seat_view
from ufr_desktop.session.replies import Status, Update
from ufr_desktop.session.seats import SeatId

STEPS = 2000
_ACTIONS = 200
_JOINS = 7
_PATIENCE = 60  # seconds

Move = tuple[SeatId, object]


class Timing(NamedTuple):
    """In milliseconds."""

    clock: float
    processor: float


def figures(steps: int = STEPS, actions: int = _ACTIONS, joins: int = _JOINS) -> dict[str, Figure]:
    """The host and all twelve guests share this one process, and so one core."""
    session = game_of(steps)
    moves = play_on(session.branch(session.step), actions)
    with scratch_home() as folder, closing(asyncio.SelectorEventLoop()) as loop:
        hosted, alone = folder / "hosted.ufr", folder / "alone.ufr"
        for path in (hosted, alone):
            with session.branch(session.step) as copy:
                copy.save_as(path)
        with _served(loop, hosted) as invitations:
            rounds = [(_join(loop, invitations[0]), _open(alone)) for _ in range(joins)]
            joining, opening = zip(*rounds, strict=True)
            to_all, saved = _actions(loop, invitations, alone, moves)
    reach = f"an action reaching {len(invitations)} seats, and played and saved alone: 95th percentiles"
    join = f"joining a game of {steps:,} steps, and opening its save: medians"
    return {
        **_both_ways("action_to_all", to_all, saved, lambda times: percentile(times, 95), reach),
        **_both_ways("join", joining, opening, statistics.median, join),
    }


def _both_ways(
    name: str,
    ours: Sequence[Timing],
    baseline: Sequence[Timing],
    typical: Callable[[list[float]], float],
    about: str,
) -> dict[str, Figure]:
    """A slow disk or a busy machine flatters the ratio by the clock, but not that in processor time."""
    clock = [typical([timing.clock for timing in run]) for run in (ours, baseline)]
    work = [typical([timing.processor for timing in run]) for run in (ours, baseline)]
    return {
        name: Figure(clock[0], clock[1], "ms", about),
        f"{name}_processor": Figure(work[0], work[1], "ms", "the same, in processor time"),
    }


def game_of(steps: int) -> AnySession:
    """Six companies on both boards, with a person in every seat, and a goal that none reaches so soon."""
    options = Options.for_goal("ultimate", targets=dict.fromkeys(Realm, Target(cities=7, cash=5000)))
    setup = CrayonSetup.of(MOST_COMPANIES, options, seed=1)
    session = new_session(setup, {realm: find_pack(realm.value) for realm in Realm}, {})
    play_on(session, steps)
    return session


def play_on(session: AnySession, steps: int) -> list[Move]:
    computer = cache(lambda player: session.game.computer("easy"))
    moves: list[Move] = []
    for _ in range(steps):
        seat = next(iter(session.decisions))
        action = computer(seat.player).choose(seat_view(session, seat))
        session.act(action, seat=seat)
        moves.append((seat, action))
    return moves


@contextmanager
def _served(loop: asyncio.AbstractEventLoop, path: Path) -> Iterator[list[Invitation]]:
    server = GameServer(loop)
    try:
        game = server.load(path)
        door = server.listen(LOOPBACK, 0)
        server.start(game)
        yield [door.invitation(game.table, seat) for seat in game.table.session.people]
    finally:
        if told := server.close():
            loop.run_until_complete(asyncio.wrap_future(told, loop=loop))


def _clocked(work: Callable[[], object]) -> Timing:
    began, used = time.perf_counter(), time.process_time()
    work()
    return Timing(1000 * (time.perf_counter() - began), 1000 * (time.process_time() - used))


def _open(path: Path) -> Timing:
    forget_boards()
    with ExitStack() as opened:
        return _clocked(lambda: opened.enter_context(open_session(path)))


def _join(loop: asyncio.AbstractEventLoop, invitation: Invitation) -> Timing:
    """From nothing to the boards read afresh, the view and the whole log."""
    forget_boards()
    with ExitStack() as opened:
        return _clocked(lambda: opened.enter_context(_seated(loop, invitation)))


@contextmanager
def _seated(loop: asyncio.AbstractEventLoop, invitation: Invitation) -> Iterator[Guest]:
    heard = asyncio.Event()
    with closing(Guest(loop, [invitation], remember=False)) as guest:
        guest.listen(lambda tiding: heard.set())
        loop.run_until_complete(asyncio.wait_for(heard.wait(), _PATIENCE))
        if guest.link.stage != "joined":
            raise RuntimeError(f"The benchmark's guest cannot join: {guest.link.text}")
        yield guest


def _actions(
    loop: asyncio.AbstractEventLoop, invitations: Sequence[Invitation], alone: Path, moves: Sequence[Move]
) -> tuple[list[Timing], list[Timing]]:
    """Each action is played both ways in turn, so that both meet the same disk and the same load."""
    behind: set[Guest] = set()
    statuses: dict[Guest, Status] = {}
    arrived = asyncio.Event()

    def receive(guest: Guest, reply: object) -> None:
        if not isinstance(reply, Update):
            raise RuntimeError(f"The benchmark's guest was sent {reply}.")
        statuses[guest] = reply.status
        behind.discard(guest)
        if not behind:
            arrived.set()

    def play(seat: SeatId, action: object) -> None:
        behind.update(guests.values())
        arrived.clear()
        guests[seat].send(requests.Submit(seat, statuses[guests[seat]].number, (action,)))
        loop.run_until_complete(asyncio.wait_for(arrived.wait(), _PATIENCE))

    with ExitStack() as opened:
        session = opened.enter_context(open_session(alone))
        seated = [opened.enter_context(_seated(loop, invitation)) for invitation in invitations]
        guests = {guest.held[0]: guest for guest in seated}
        for guest in seated:
            statuses[guest] = guest.open(loop, partial(receive, guest)).status
        to_all, saved = [], []
        for seat, action in moves:
            to_all.append(_clocked(partial(play, seat, action)))
            loop.run_until_complete(asyncio.sleep(0.005))  # for the acknowledgement
            saved.append(_clocked(partial(session.act, action, seat=seat)))
            if any(status.last_step != session.step for status in statuses.values()):
                raise RuntimeError("The benchmark's guests have not been sent the action.")
    return to_all, saved
