"""A tiny game with all that saving cares about: dice, a hidden deck, track, turns and an interruption."""

import os
import random
import time

import pytest
from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.core.chance import Chance, Streams
from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.game import Decision, Event, Outcome
from ufr_desktop.play import games
from ufr_desktop.play.session import Session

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


class Rules:
    """Actions: ("build", post), ("erase", post), "roll", "draw", "offer", "answer" and "end"."""

    def __init__(self, packs):
        self.price = int(packs.get("price", 1))

    def start(self, setup):
        names, seed = setup
        chance = Chance(Streams(seed))
        deck = chance.shuffled("deck", range(30))
        events = tuple(Event("money", 1, name, "lane", facts={"amount": 120}) for name in names)
        return Outcome(State(Table(tuple(map(Player, names))), chance.streams, deck), events, True)

    def validate(self, state):
        if any(not 0 <= post < POSTS for post in state.table.track):
            raise BadInput("track lies off the board")

    def decision(self, state):
        table = state.table
        if table.asked is not None:
            return Decision(table.asked, "", "answer", table.turn)
        return Decision(table.turn % len(table.players), "", "play", table.turn)

    def view(self, state, player):
        return state.table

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
        facts = {"amount": player.cash - before.cash}
        event = Event("money", round_of(state), player.name, "lane", f"{player.name} played.", facts)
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


TOY = games.Game(
    state=State,
    packs=dict[str, str],
    rules=Rules,
    computer=Computer,
    players=lambda state: tuple(player.name for player in state.table.players),
    round=round_of,
    winners=lambda state: (),
    seed=lambda state: state.streams.seed,
    standings=lambda rules, state: {},
    actor="company",
    table_realm="lane",
)


def toy():
    return TOY


@pytest.fixture(autouse=True)
def toy_game(monkeypatch):
    monkeypatch.setitem(games.GAMES, "toy", toy)


def new_toy(path=None, names=("Ann", "Bo"), seats=(), seed=1, **how):
    return Session.new("toy", (names, seed), {"price": "1"}, dict(seats), path, **how)


def play(session, steps):
    """Play on as the state alone decides. Returns the states, the present one first."""
    states = [session.state]
    for _ in range(steps):
        dice = random.Random(session.step)
        states.append(session.act(some_action(session.state.table, dice)).state)
    return states


def saved_toy(path, steps=12):
    """A closed game with no backups, and all its states."""
    session = new_toy()
    states = play(session, steps)
    session.save_copy(path)
    return states
