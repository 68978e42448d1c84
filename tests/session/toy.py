"""A tiny game with all that saving cares about: dice, a hidden deck, track, turns and an interruption."""

import os
import random
import time

import pytest
from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.core import game as core
from ufr_desktop.core.chance import Chance, Streams
from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Decision, Outcome
from ufr_desktop.core.orders import OrderRunner
from ufr_desktop.games import registry
from ufr_desktop.session.game import Game
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.report import Report
from ufr_desktop.storage import blobs
from ufr_desktop.storage.autosave import place_game
from ufr_desktop.storage.lock import lock_name

POSTS = 1_000_000


class Player(Struct, frozen=True):
    name: str
    cash: int = 120
    hand: tuple[int, ...] = ()


class Table(Struct, frozen=True):
    players: tuple[Player, ...]
    track: dict[int, int] = {}
    turn: int = 0
    asked: int | None = None  # who must answer an offer


class State(Struct, frozen=True):
    table: Table
    streams: Streams
    deck: tuple[int, ...]


class Paid(Event, frozen=True, tag="money"):
    amount: int


class Rules(core.Rules):
    """Actions: ("build", post), ("erase", post), "roll", "draw", "offer", "answer" and "end"."""

    def __init__(self, packs):
        self.price = int(packs.get("price", 1))

    def start(self, setup):
        names, seed = setup
        chance = Chance(Streams(seed))
        deck = chance.shuffled("deck", range(30))
        events = tuple(Paid(120, round=1, actor=name, realm="lane") for name in names)
        return Outcome(State(Table(tuple(map(Player, names))), chance.streams, deck), events, True)

    def validate(self, state):
        if any(not 0 <= post < POSTS for post in state.table.track):
            raise BadInput("track lies off the board")

    def decision(self, state):
        table = state.table
        if table.asked is not None:
            return Decision(table.asked, "", "answer", table.turn)
        return Decision(table.turn % len(table.players), "", "play", table.turn)

    def view(self, state, player, open_cash=False):
        return state.table

    def may_see(self, view, event):
        return True

    def apply(self, state, action):
        table, deck, chance = state.table, state.deck, Chance(state.streams)
        who = self.decision(state).player
        player = before = table.players[who]
        if (action == "answer") != (table.asked is not None):
            raise Refusal("TOY-1", "An offer is answered at once.")
        match action:
            case ("build", post):
                player = replace(player, cash=player.cash - self.price)
                table = replace(table, track=table.track | {post: who})
            case ("erase", post):
                table = replace(table, track={at: owner for at, owner in table.track.items() if at != post})
            case "roll":
                player = replace(player, cash=player.cash + sum(chance.roll("dice", 2)))
            case "draw":
                card, deck = chance.draw(deck or chance.shuffled("deck", range(30)))
                player = replace(player, hand=(*player.hand[-2:], card))
            case "offer":
                table = replace(table, asked=(who + 1) % len(table.players))
            case "answer":
                table = replace(table, asked=None)
            case "end":
                table = replace(table, turn=table.turn + 1)
        table = replace(table, players=(*table.players[:who], player, *table.players[who + 1 :]))
        amount, text = player.cash - before.cash, f"{player.name} played."
        event = Paid(amount, round=round_of(state), actor=player.name, realm="lane", text=text)
        return Outcome(State(table, chance.streams, deck), (event,), chance.revealed)


class Computer:
    """The levels other than `normal` go wrong in the way that they name."""

    def __init__(self, level):
        self.level = level

    def choose(self, table):
        if self.level == "raises":
            raise ZeroDivisionError("no idea")
        if self.level == "dies":
            os._exit(3)
        if self.level == "hangs":
            time.sleep(600)
        return some_action(table, random.Random(repr(table)))


def round_of(state):
    return 1 + state.table.turn // len(state.table.players)


def some_action(table, dice):
    if table.asked is not None:
        return "answer"
    build = ("build", dice.randrange(POSTS))
    return dice.choice(
        [build, build, build, ("erase", min(table.track, default=0)), "roll", "draw", "offer", "end"]
    )


class Runner(OrderRunner):
    """The one order is "end", which ends every turn."""

    def unasked(self, table, orders):
        return orders or None


class Toy(Game):
    name = "toy"
    actor = "company"
    table_realm = "lane"
    has_secrets = True
    state_type = State
    event_types = (Paid,)
    rules_type = Rules
    action_type = object
    no_orders = ""
    order_runner = Runner()

    def __init__(self, packs):
        self.packs, self.rules = packs, self.rules_type(packs)

    @classmethod
    def stored(cls, packs):
        return cls(blobs.unpack(packs, dict[str, str]))

    def computer(self, level):
        return Computer(level)

    def players(self, state):
        return tuple(player.name for player in state.table.players)

    def round(self, state):
        return round_of(state)

    def winners(self, state):
        return ()

    def seed(self, state):
        return state.streams.seed

    def standings(self, view):
        return {}

    def report(self, past):
        return Report([], {}, [])


@pytest.fixture(autouse=True)
def toy_game(monkeypatch):
    monkeypatch.setitem(registry.GAMES, "toy", Toy.stored)


def new_toy(path=None, names=("Ann", "Bo"), seats=(), seed=1, **how):
    game = Toy({"price": "1"})
    return saved(Session.new(game, (names, seed), game.rules.start((names, seed)), dict(seats)), path, **how)


def saved(session, path, replace=False, scratch=False):
    if path is not None:
        session.save_as(path, replace=replace, scratch=scratch)
    return session


def save_copy(session, path):
    """Write the whole game, with no backups. The session goes on saving where it was."""
    session._summarise()
    with lock_name(path):
        place_game(path, session._record, replace=True)


def state_after(session, action):
    session.act(action)
    return session.state


def play(session, steps):
    """Play on as the state alone decides. Returns the states, the present one first."""
    states = [session.state]
    for _ in range(steps):
        dice = random.Random(session.step)
        states.append(state_after(session, some_action(session.state.table, dice)))
    return states


def saved_toy(path, steps=12):
    """A closed game with no backups, and all its states."""
    session = new_toy()
    states = play(session, steps)
    save_copy(session, path)
    return states
