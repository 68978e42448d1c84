"""Real messages, spoilt at random, in both directions. Each is taken or closes its connection: no more."""

import copy
import json
import random
from collections import Counter

import pytest

from tests.network.tables import crayon_save, de18_save
from ufr_desktop.assist.crayon.orders import SeatOrders, ShipOrder
from ufr_desktop.assist.de18.orders import BidOrder, BuyOrder, De18Orders
from ufr_desktop.core.orders import Readiness
from ufr_desktop.crayon.plans.model import Errand, Purchase, TripOrders, TripStop
from ufr_desktop.network import codec, limits, messages
from ufr_desktop.network.hosting.errands import GuestErrands
from ufr_desktop.network.messages import Closing
from ufr_desktop.session import requests
from ufr_desktop.session.host.sight import seat_view

ODDITIES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    10**6,
    -(10**30),
    1e308,
    "",
    "x",
    "\ud800",
    "eurorails",
    [],
    {},
    [[]],
    [0, ""],
]
TRIP = TripOrders(
    (TripStop(500, (Errand("deliver", "Wine", 3, 1),), rivals=(1,), way=(499, 500)),),
    purchases=(Purchase("upgrade", "Fast Freight"),),
)
ORDERS = {
    "crayon": SeatOrders(TRIP, ShipOrder(1, 5)),
    "18de": De18Orders(bid=BidOrder("SR 1", "BY", 200), buy=BuyOrder("SR 1", "BY", "market", 2)),
}
RUNS = [
    pytest.param("18de", 40, id="18de"),
    *(pytest.param(game, 20_000, id=f"{game}-long", marks=pytest.mark.long) for game in ORDERS),
]


def places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def spoilt(data, dice):
    if dice.random() < 0.15:
        at = dice.randrange(len(data))
        return data[:at] + dice.choice([dice.randbytes(2), b"[" * 3000, b""]) + data[at + dice.randrange(9) :]
    message = json.loads(data)
    everywhere = list(places(message))
    parent, key = dice.choice(everywhere)
    other, other_key = dice.choice(everywhere)
    if dice.random() < 0.1:
        del parent[key]
    elif type(parent[key]) is int and dice.random() < 0.7:
        parent[key] = dice.choice([-parent[key] - 1, parent[key] + 1, dice.randrange(3000), 10**9, 10**30])
    else:
        parent[key] = copy.deepcopy(dice.choice([*ODDITIES, other[other_key]]))
    return json.dumps(message).encode()


@pytest.fixture
def server(room, tmp_path, game):
    path = tmp_path / "a.ufr"
    return room.serve(
        crayon_save(path, "evening", running_start=True) if game == "crayon" else de18_save(path)
    )


@pytest.mark.parametrize(("game", "count"), RUNS)
def test_no_message_from_a_guest_harms_the_table(room, server, game, count, monkeypatch):
    monkeypatch.setattr(limits.Allowance, "take", lambda *_: True)
    session, table, dice, outcomes = server.session, server.table, random.Random(1), Counter()
    room.join(server, *session.people)
    (caller,), errands = table.seating.callers, GuestErrands(table)
    monkeypatch.setattr(caller, "wire", type("Unplugged", (), {"send": len, "close": len})())
    computer, advised = session.game.computer("easy"), None
    for serial in range(1, count + 1):
        if session.decision is None:
            table.carry_out(requests.Rewind(None, 0, 0))
        seat, number = next(iter(session.decisions)), table.host.status.number
        if advised is None or advised[0] != number:
            advised = number, computer.choose(seat_view(session, seat))
        move = requests.Submit(seat, number, (advised[1],))
        request = dice.choice(
            [
                *[move] * 8,
                requests.GiveOrders(seat, ORDERS[game]),
                requests.FollowOrders(seat, number, ORDERS[game], "play"),
                requests.SetReady(seat, Readiness()),
                requests.Undo(seat, number),
                requests.Replay(seat, 1),
                requests.SetPace(seat, 0, False),
            ]
        )
        others = [messages.PointAt(serial, seat, "eurorails", 5), messages.Vote(serial, 1, True)]
        data = codec.encode(dice.choice([*[messages.Send(serial, request)] * 10, *others]))
        table.serials = type(table.serials)()
        try:
            errands.hear(caller, data if serial % 40 == 0 else spoilt(data, dice))
            outcomes["taken"] += 1
        except Closing:
            outcomes["closed"] += 1
        room.loop.run_until_complete(room.loop.shutdown_asyncgens())
        assert not table.host.status.paused
        session.game.rules.validate(session.state)
    print(f"{game}, at step {session.step}: {dict(outcomes)}")
    assert outcomes["taken"] and outcomes["closed"]
    assert room.join(server).step == session.step


@pytest.mark.parametrize(("game", "count"), RUNS)
def test_no_message_from_a_host_raises_an_error_in_a_guest(room, server, game, count, monkeypatch):
    screen, dice, outcomes = room.join(server, *server.session.people), random.Random(1), Counter()
    room.play(server, [screen], count // 100 + 2)
    screen.gathering.say(screen.seat, "hello")
    screen.send(requests.AskReport(screen.seat))
    room.settle(screen)
    guest, kinds = screen.gathering, {}
    for data in screen.bytes:
        kinds.setdefault(json.loads(data)["type"], []).append(data)
    samples = [*kinds.values(), *[kinds["Update"]] * 10]
    for _ in range(count):
        screen.replies.clear()
        screen.bytes.clear()
        try:
            guest._hear(spoilt(dice.choice(dice.choice(samples)), dice))
            outcomes["taken"] += 1
        except Closing:
            outcomes["closed"] += 1
    print(f"{game}: {dict(outcomes)}")
    assert outcomes["taken"] and outcomes["closed"]
