"""Setting up a situation of 18DE, and playing it through the public actions."""

import random

import pytest
from msgspec.structs import replace

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.events import tag_of
from ufr_desktop.de18 import queries, trains
from ufr_desktop.de18.actions import BuyTrain, Dividend, LayTile, Pass, Run, TakeLoan
from ufr_desktop.de18.components import LOANS, MOST_SHARES, MOST_STATIONS, PHASES, PRICES
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.map import lays
from ufr_desktop.de18.map.search import best_routes
from ufr_desktop.de18.map.tiles import TILES
from ufr_desktop.de18.state import De18Company, De18Setup, Laid, Privates, Round, Route, Step, Stop
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.sequence import run_to_question

RULES = De18Game()
NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
ANN, BOB, CAT, DAN = range(4)

# Hannover – G9 – H8 – Berlin, and on from Berlin by the river to Leipzig.
HANNOVER_BERLIN = {"F10": ("57", 1), "G9": ("9", 1), "H8": ("8", 5)}
BERLIN_LEIPZIG = {"I11": ("9", 0), "I13": ("57", 0)}


def stop(name):
    """`I9` or `F6-1`."""
    at, _, city = name.partition("-")
    return Stop(at, int(city or 0))


def route(train, hexes):
    return Route(train, tuple(hexes.split()))


class Game:
    """A new game. `position` and what follows it put the pieces for a situation."""

    def __init__(self, players=3, edition="online", modern_trains=False, seed=0):
        self.state = RULES.start(De18Setup(NAMES[:players], edition, modern_trains, seed)).state
        self.events = []

    def set(self, **changes):
        self.state = replace(self.state, **changes)
        return self

    def player(self, seat, **changes):
        players = list(self.state.players)
        players[seat] = replace(players[seat], **changes)
        return self.set(players=tuple(players))

    def company(self, name, president=ANN, *, price=100, size=2, held=None, trains="", at="", **more):
        held = held or {president: 2}
        fields = {"cash": 0, "cell": PRICES.index(price), "operated": True, **more}
        company = De18Company(
            id=name,
            president=president,
            size=size,
            held=tuple(held.get(seat, 0) for seat in range(len(self.state.players))),
            trains=tuple(trains.split()),
            stations=tuple(map(stop, at.split())),
            **fields,
        )
        companies = {**self.state.companies, name: company}
        order = tuple(sorted(companies, key=lambda other: -companies[other].cell))
        return self.set(companies=companies, order=order, loans_left=self.state.loans_left - company.loans)

    def tiles(self, *groups, **more):
        laid = {at: Laid(*tile) for group in (*groups, more) for at, tile in group.items()}
        mines = sum(tile.mine for tile in laid.values())
        return self.set(tiles={**self.state.tiles, **laid}, mines_laid={"MAJC": mines} if mines else {})

    def _after(self, round):
        builder = De18StateBuilder(replace(self.state, round=round, step=Step.NEXT_ROUND))
        return self._run(builder)

    def _run(self, table):
        run_to_question(table)
        self.state = table.state
        self.events += table.events
        RULES.validate(self.state)
        return self

    def stock_round(self):
        return self._after(Round("AR", 1, 2))

    def operating_round(self, part=1):
        return self._after(Round("SR", 2) if part == 1 else Round("AR", 2, 1))

    def merger_round(self):
        """It begins with an export."""
        return self._after(Round("OR", 2, 1))

    def acquisition_round(self):
        cells = {company.id: company.cell for company in self.state.companies.values()}
        self.set(mergers=replace(self.state.mergers, cells=cells))
        return self._after(Round("MR", 2, 1))

    def play(self, *actions):
        for action in actions:
            outcome = RULES.apply(self.state, action)
            self.state = outcome.state
            self.events += outcome.events
            check_accounts(self.state)
        return self

    def pass_until(self, kind, who=None):
        """Pass, run the best routes and pay out, until this is asked or this round begins."""
        while kind not in (self.kind, str(self.state.round)) or who not in (None, self.asked):
            if self.kind == "run":
                self.play(Run(best_routes(self.state, self.state.company)))
            else:
                self.play(Dividend("payout") if self.kind == "dividend" else Pass())
        return self

    def refuses(self, action, rule):
        with pytest.raises(Refusal) as refused:
            RULES.apply(self.state, action)
        assert refused.value.rule == rule, refused.value
        return refused.value.reason

    def __getitem__(self, company):
        return self.state.companies[company]

    @property
    def kind(self):
        return self.state.question.kind

    @property
    def asked(self):
        """The company, or else the player's name."""
        return self.state.question.company or self.state.name(self.state.question.player)

    @property
    def cash(self):
        return [player.cash for player in self.state.players]

    def offered(self, kind):
        return [choice.action for choice in queries.choices(self.state) if isinstance(choice.action, kind)]

    def told(self, type):
        return [event for event in self.events if tag_of(event) == type]


def position(next_train="2-20", **setup):
    """A game after the sale of the privates, with this train next in the bank."""
    issued = [trains.bank_train(place) for place in range(70)].index(next_train)
    phase = trains.type_of(trains.bank_train(max(0, issued - 1)))
    last = Round("AR", 3, 3) if phase == "8" else None
    return Game(**setup).set(privates=Privates(), trains_issued=issued, phase=phase, last_round=last)


def check_accounts(state):
    """Every share, loan, train, tile and station is somewhere, once, and within its limits."""
    RULES.validate(state)
    companies = list(state.companies.values())
    assert sum(c.loans for c in companies) + state.sale.loans_aside + state.loans_left == LOANS
    for company in companies:
        assert company.treasury >= 0 and max(company.held) <= MOST_SHARES[company.size]
        if not state.players[company.president].bankrupt:
            assert company.held[company.president] >= max(2, *company.held)
        assert company.loans <= company.size or state.sale.buyer == company.id
        if state.question and state.question.kind is not Step.LIFT:
            assert len(company.stations) + company.spare <= MOST_STATIONS
            assert len({stop.hex for stop in company.stations}) == len(company.stations)
    in_play = [*state.pool, *(train for company in companies for train in company.trains)]
    assert len(set(in_play)) == len(in_play)
    assert not any(trains.has_rusted(state, train) for train in in_play)
    assert all((lays.in_supply(state, tile) or 0) >= 0 for tile in TILES if TILES[tile].count)


def check_trains_left_for_a_reason(before, outcome):
    """A train leaves play only by rust, as an obsolete one, or with a company that is wound up."""

    def in_play(state):
        return {*state.pool, *(train for company in state.companies.values() for train in company.trains)}

    after = outcome.state
    scrapped = [train for event in outcome.events if tag_of(event) == "wound_up" for train in event.trains]
    for train in in_play(before) - in_play(after):
        assert trains.has_rusted(after, train) or trains.is_obsolete(after, train) or train in scrapped
    bought = [e for e in outcome.events if tag_of(e) == "train_bought" and e.source == "bank"]
    exported = sum(event.count for event in outcome.events if tag_of(event) == "export")
    assert after.trains_issued - before.trains_issued == len(bought) + exported
    assert in_play(after) - in_play(before) <= {event.train for event in bought}
    assert list(PHASES).index(after.phase) >= list(PHASES).index(before.phase)


def random_actions(state, dice):
    """Any legal choice, leaning towards track and trains so that companies live for a while."""
    by_kind = {}
    for choice in queries.choices(state):
        by_kind.setdefault(type(choice.action), []).append(choice)
    weights = {LayTile: 8, Run: 8, TakeLoan: 0.4, BuyTrain: 1}
    if state.step is Step.TRAINS and not state.company.trains:
        weights[BuyTrain] = 30
    (kind,) = dice.choices(list(by_kind), [weights.get(kind, 1) for kind in by_kind])
    choice = dice.choice(by_kind[kind])
    price = choice.prices[int(len(choice.prices) * dice.random() ** 3)] if choice.prices else None
    return queries.actions_for(state, choice, price)


def random_game(seed):
    """Each state of a game of random choices, with the outcome of the action played in it."""
    dice = random.Random(seed)
    state = Game(2 + seed % 5, ("draft", "online")[seed % 2], seed % 3 == 0).state
    while state.question:
        for action in random_actions(state, dice):
            outcome = RULES.apply(state, action)
            yield state, action, outcome
            state = outcome.state
