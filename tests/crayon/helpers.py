"""Set up a position on the bundled boards, then play it through public actions.

    t = table()                                   # Red is to play the first round after the opening
    t.red.has(at="Wikkedde", cash=25)
    t.red.do(BuySpells(2))
    assert t.red.refused(BuySpells()) == "ID-14"

Every action is audited: the books balance, and each chip, card and ship exists once.
"""

from contextlib import contextmanager
from itertools import count

import pytest
from msgspec.structs import replace

from tests.crayon.audit import Audit
from tests.crayon.geography import DRAGON, EUROPE, board, pack
from tests.crayon.player import Player
from tests.session.toy import saved
from ufr_desktop.core.chance import Chance, Streams
from ufr_desktop.core.events import tag_of
from ufr_desktop.core.game import Outcome
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import turns
from ufr_desktop.crayon.cards.pieces import foreman_deck
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.draws import losses
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import COLOURS, CrayonSetup, Options
from ufr_desktop.crayon.state import Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.view import View
from ufr_desktop.games.crayon import Crayon
from ufr_desktop.session.host.session import Session

# Those whose talents matter least, and cities that no event hits when it is drawn.
_FOREMEN = ("Carras", "Cynnrr", "Steffan", "Persy Browne", "Gaelwyth Grae", "Ragnor Rockjaw")
_HOMES = {DRAGON: "Ozu-Zarkh", EUROPE: "Madrid"}

BOTH = pytest.mark.parametrize("realm", [DRAGON, EUROPE])


def cite(realm, iron_dragon, eurorails):
    return iron_dragon if realm is DRAGON else eurorails


def new_game(goal="ultimate", companies=2, seed=1, **house_rules):
    """A game as it is dealt."""
    return Situation(CrayonSetup.of(companies, Options.for_goal(goal, **house_rules), seed))


def table(goal="ultimate", companies=2, round=None, landed=False, **house_rules):
    """Red, Blue, Green... sit in that order, and no event is near the top of a deck.

    After the opening rounds the trains stand in Ozu-Zarkh and Madrid. With `landed`, every
    company has a EuroRails railway too, with 50M.
    """
    t = new_game(goal, companies, **house_rules)
    options = t.setup.options
    first, round = options.realms[0], round or options.opening_rounds(options.realms[0]) + 1
    with t.arranging() as step:
        agenda = (Task(TaskKind.END_TURN, companies - 1 if round != 3 else 0, first),)
        step.set_table(order=tuple(range(companies)), round=round - 1, agenda=agenda, play=None)
        step.set_secret(decks={it: tuple(sorted(deck)) for it, deck in step.secret.decks.items()})
        if first is DRAGON:
            for index in range(companies):
                step.set_company(index, foreman=_FOREMEN[index])
            step.set_secret(
                foremen=tuple(it for it in foreman_deck(options) if it not in _FOREMEN[:companies])
            )
        turns.run_to_decision(step)
    for player in t.players:
        if round > options.opening_rounds(options.realms[0]):
            player.has(at=_HOMES[first])
        if landed:
            player.europe.has(at=_HOMES[EUROPE], cash=50)
    return t


def dragon(companies=2, **more):
    return table("iron-dragon", companies, **more)


def europe(companies=2, **more):
    return table("eurorails", companies, **more)


def alone(realm, companies=2, **more):
    """That base game by itself."""
    return table(realm.value, companies, **more)


def after(card, **rules):
    """Blue's turn, after Red has drawn the card."""
    t = alone(DRAGON if card < 147 else EUROPE, **rules)
    t.red.draws(card)
    return t.blue


def is_hit(card, **train):
    """Whether the card costs that train a turn and a load. It never costs just one of them."""
    t = alone(DRAGON if card < 147 else EUROPE)
    t.blue.has(loads=["Wine"], **train)
    t.red.draws(card)
    assert bool(t.rows("turn_skipped")) == (not t.blue.loads)
    return not t.blue.loads


class Situation:
    """A game in hand. `red`, `blue`, `green` and so on are its companies, in their first realm."""

    def __init__(self, setup):
        self.setup = setup
        self.game = CrayonGame({realm: board(realm) for realm in setup.options.realms})
        self.audit, self.events = Audit(self.game), []
        self._take(self.game.start(setup))
        self.players = [Player(self, it, setup.options.realms[0]) for it in range(len(setup.companies))]
        vars(self).update(zip(COLOURS, self.players, strict=False))

    # Looking

    @property
    def view(self):
        return View(self.game.boards, self.state.table)

    @property
    def round(self):
        return self.state.table.round

    @property
    def task(self):
        return self.state.table.agenda[0]

    @property
    def asked(self):
        """Who must decide what, such as ("Red", Kind.PLAY, DRAGON)."""
        return self.view.name(self.task.company), self.task.kind, self.task.realm

    @property
    def winner(self):
        winner = self.state.table.winner
        return None if winner is None else self.view.name(winner)

    def land(self, realm=None):
        return self.state.table.lands[realm or self.setup.options.realms[0]]

    def rows(self, type):
        return [event for event in self.events if tag_of(event) == type]

    def rounds(self, type):
        return [event.round for event in self.rows(type)]

    def session(self, path=None, seats=None):
        """The position as step 0 of a running game."""
        packs = {realm: pack(realm) for realm in self.game.boards}
        start = Outcome(self.state, tuple(self.events))
        return saved(Session.new(Crayon(packs), self.setup, start, seats or {}), path)

    # Arranging

    @contextmanager
    def arranging(self):
        """Change anything by hand. A play in which nothing has happened yet then begins afresh."""
        builder = StateBuilder(self.game.boards, self.state.table, self.state.secret)
        yield builder
        play = builder.table.play
        if play and not play.begun and not play.lost and builder.task.kind is TaskKind.PLAY:
            builder.set_table(
                agenda=(replace(builder.task, kind=TaskKind.BEGIN_PLAY), *builder.table.agenda[2:])
            )
            turns.run_to_decision(builder)
        self._take(builder.outcome())

    def next_cards(self, *cards, realm=None):
        """These are drawn next, in order. An event is its number negated."""
        realm = realm or self.setup.options.realms[0]
        with self.arranging() as step:
            for card in cards:
                self.pull_card(step, realm, card)
            step.set_secret(decks={**step.secret.decks, realm: (*step.secret.decks[realm], *cards[::-1])})

    def next_ships(self, *ships):
        with self.arranging() as step:
            for ship in ships:
                self.pull_ship(step, ship)
            step.set_secret(ships=(*step.secret.ships, *ships[::-1]))

    def next_roll(self, total):
        streams = self.state.secret.streams
        tries = (Streams(streams.seed, {**streams.used, "dice": used}) for used in count())
        found = next(it for it in tries if sum(Chance(it).roll("dice", 3)) == total)
        self.state = replace(self.state, secret=replace(self.state.secret, streams=found))

    @staticmethod
    def pull_card(step, realm, card):
        """Take a card from wherever it is. A hand that held it gets another."""
        deck = [it for it in step.secret.decks[realm] if it != card]
        step.set_land(realm, discards=tuple(it for it in step.table.lands[realm].discards if it != card))
        for index, company in enumerate(step.table.companies):
            hand = company.railways[realm].hand if realm in company.railways else ()
            if card in hand:
                spare = next(it for it in deck if it > 0)
                deck.remove(spare)
                step.set_railway(index, realm, hand=tuple(spare if it == card else it for it in hand))
        step.set_secret(decks={**step.secret.decks, realm: tuple(deck)})

    @staticmethod
    def pull_ship(step, ship):
        step.set_secret(ships=tuple(it for it in step.secret.ships if it != ship))
        step.set_table(ship_discards=tuple(it for it in step.table.ship_discards if it != ship))

    # Playing

    def act(self, action, realm=None):
        outcome = self.game.answer(self.state, realm or self.task.realm, action)
        self._take(outcome)
        return outcome

    def pass_once(self):
        """Do as little as the rules allow."""
        view, kind = self.view, self.task.kind
        if kind is TaskKind.PLAY and landfall.duty_here(view) and landfall.can_finish(view):
            self.act(do.Build(landfall.line_owed(view, view.me).sections))
        elif kind is TaskKind.LOSE_LOAD:
            self.act(losses.choices(view, self.task)[0])
        else:
            self.act(
                {TaskKind.PLAY: do.EndPlay, TaskKind.SAIL: do.Sail, TaskKind.WAITING: do.KeepWaiting}[kind]()
            )

    def pass_until(self, reached):
        for _ in range(200):
            if reached():
                return
            self.pass_once()
        raise AssertionError("the game never gets there")

    def until(self, kind):
        self.pass_until(lambda: self.task.kind is kind)

    def until_round(self, round):
        self.pass_until(lambda: self.round >= round or self.state.table.finished)

    def next_round(self):
        self.until_round(self.round + 1)

    def _take(self, outcome):
        self.audit(outcome)
        self.state = outcome.state
        self.events += outcome.events
