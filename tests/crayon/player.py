"""One company in one realm of a `helpers.Situation`: what it has, and what it does."""

from itertools import pairwise

import networkx as nx
from msgspec.structs import replace

from tests.crayon.geography import DRAGON, EUROPE, board, city, post, sea_way
from ufr_desktop.boards.model import section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import FIRST_TRAIN, SHIPS
from ufr_desktop.crayon.draws import hands
from ufr_desktop.crayon.state import (
    ECU,
    SPENDING,
    Crossing,
    CrossingStage,
    Duty,
    Load,
    Purse,
    Railway,
    TaskKind,
    Train,
)


def go(*places, **how):
    return do.Move(tuple(map(post, places)), **how)


def line(*places, borrow=False):
    return do.Build(tuple(pairwise(map(post, places))), borrow)


class Player:
    def __init__(self, situation, index, realm):
        self.t, self.index, self.realm = situation, index, realm

    def side(self, realm):
        return Player(self.t, self.index, realm)

    dragon = property(lambda self: self.side(DRAGON))
    europe = property(lambda self: self.side(EUROPE))

    # Looking

    company = property(lambda self: self.t.state.table.companies[self.index])
    railway = property(lambda self: self.company.railways[self.realm])
    train = property(lambda self: self.railway.train)
    crossing = property(lambda self: self.company.crossing)
    cash = property(lambda self: self.company.purses[SPENDING[self.realm]])
    ecu = property(lambda self: self.company.purses[ECU[self.realm]])
    ecu_aboard = property(lambda self: self.company.purses[Purse.ECU_SHIP])
    loads = property(lambda self: [load.good for load in self.train.loads])
    steps = property(lambda self: self.t.state.table.play.steps)

    @property
    def sections(self):
        return {pair for pair, owner in self.t.land(self.realm).track.items() if owner == self.index}

    def load(self, good):
        """A good of this realm, or else of the other."""
        if isinstance(good, Load):
            return good
        return Load(good, self.realm if good in board(self.realm).goods else self.realm.other)

    # Arranging

    def has(self, cash=None, ecu=None, loads=None, hand=None, foreman=None, **more):
        """`more` sets fields of its `Train` or `Railway`. In EuroRails this gives it a railway if need be."""
        me, realm = self.index, self.realm
        with self.t.arranging() as step:
            if realm not in self.company.railways:
                step.set_company(
                    me, railways={**self.company.railways, realm: Railway(Train(FIRST_TRAIN[realm]))}
                )
                hands.deal(step, me, realm, hands.HAND)
            for purse, amount in ((SPENDING[realm], cash), (ECU[realm], ecu)):
                if amount is not None:
                    step.credit(me, purse, amount - self.company.purses[purse], "start")
            if loads is not None:
                step.return_chips(*step.table.companies[me].railways[realm].train.loads)
                more["loads"] = tuple(self._chip(step, good) for good in loads)
            if hand is not None:
                self._give_cards(step, hand)
            if foreman:
                pile = (self.company.foreman if it == foreman else it for it in step.secret.foremen)
                step.set_secret(foremen=tuple(pile))
                step.set_company(me, foreman=foreman)
            self._set_fields(step, more)
        return self

    def track(self, *places):
        """Its track runs through these mileposts, and it holds the ferries at them."""
        posts, land = [post(it) for it in places], board(self.realm)
        with self.t.arranging() as step:
            laid = {section(*pair): self.index for pair in pairwise(posts) if not land.inside_city(*pair)}
            step.set_land(self.realm, track=step.table.lands[self.realm].track | laid)
        held = [land.ferry_at[it].name for it in posts if it in land.ferry_at]
        return self.has(ferries=tuple(dict.fromkeys([*self.railway.ferries, *held]))) if held else self

    def joins(self, *places):
        """Lay a short line through these places, clear of ports and rivals. Gives its mileposts."""
        land, posts = board(self.realm), []
        stops = [city(it).centre if it in land.cities else post(it) for it in places]
        for start, goal in pairwise(stops):
            track = self.t.land(self.realm).track
            free = nx.subgraph_view(
                land.graph,
                filter_node=lambda it: it in stops or it not in land.ports,
                filter_edge=lambda a, b, track=track: track.get(section(a, b), self.index) == self.index,
            )
            leg = nx.shortest_path(free, start, goal)
            self.track(*leg)
            posts += leg[bool(posts) :]
        return posts

    def ship(self, stage, name="Hyperion", ecu=0, load=None, spells=0, port=None, to=None, roll=0, **more):
        """A cross-over ship out of this realm, at that stage since last round. `more` sets its other fields.

        Outbound it left Eaglehawk for the West corner and IJmuiden; homebound, Calais for Eaglehawk.
        """
        outbound, before = self.realm is DRAGON, self.t.round - 1
        port = post(port or ("Eaglehawk" if outbound else "Calais"))
        to = post(to or ("IJmuiden" if outbound else "Eaglehawk"))
        arrived = stage in (CrossingStage.LANDED, CrossingStage.UNLOADING, CrossingStage.MET)
        if arrived or (outbound and stage is CrossingStage.LANE):
            more["destination"] = to
        if outbound or arrived or stage is CrossingStage.SAILING:
            more.setdefault("corner", "West")
        if stage is CrossingStage.SAILING:
            more["at"] = post(more.get("at", port if outbound else more["corner"]))
        if roll:
            more["dice"] = tuple((roll + it) // 3 for it in range(3))
        with self.t.arranging() as step:
            self.t.pull_ship(step, name)
            load = load and (self.load(load) if stage is CrossingStage.LOADING else self._chip(step, load))
            crossing = Crossing(
                name, self.realm, port, stage, before, before, before, load=load, spells=spells
            )
            step.set_company(self.index, crossing=replace(crossing, **more))
            step.credit(self.index, Purse.ECU_SHIP, ecu, "start")
            if outbound and stage is CrossingStage.LANE and EUROPE not in self.company.railways:
                step.set_company(self.index, duty=Duty(board(EUROPE).ferry_at[to].name))
        return self

    def holds(self, *names):
        """Ferries, by the name of either port."""
        lines = tuple(board(EUROPE).ferry_at[post(it)].name for it in names)
        return self.has(ferries=(*self.railway.ferries, *lines))

    def demand(self, good=None, at=None):
        """Give it a card that asks for that good, or in that city. Gives the card and the demand."""
        card, demand = next(
            (card, demand)
            for card, demands in board(self.realm).cards.items()
            for demand in demands
            if good in (None, demand.load) and at in (None, demand.city)
        )
        self.has(hand=[card])
        return card, demand

    def errand(self):
        """Give it a card and one more load, to deliver where its train stands. Gives that delivery."""
        card, demand = self.demand(at=board(self.realm).city_at[self.train.at].name)
        self.has(loads=[*self.train.loads, demand.load])
        return do.Deliver(card, self.load(demand.load))

    # Playing

    def check(self, action):
        view = self.t.game.view(self.t.state, self.index).facing(self.realm)
        assert (view.me, view.realm) == (self.index, self.realm), self.t.asked
        return referee.check(view, action)

    def refused(self, action):
        """The number of the rule that forbids the action, or None."""
        verdict = self.check(action)
        return verdict.rule if isinstance(verdict, Refusal) else None

    def may(self, action):
        return self.refused(action) is None

    def do(self, *actions):
        """Gives what it cost in this realm."""
        before = self.cash
        for action in actions:
            task = self.t.state.table.facing(self.realm).agenda[0]
            assert (task.company, task.realm) == (self.index, self.realm), self.t.asked
            self.t.act(action, self.realm)
        return before - self.cash

    def move(self, *places, **how):
        return self.do(go(*places, **how))

    def build(self, *places, **how):
        return self.do(line(*places, **how))

    def end(self):
        self.do(do.EndPlay())

    def turn(self):
        """Everyone passes until its next play in this realm."""
        t, mine = self.t, (self.company.name, TaskKind.PLAY, self.realm)
        t.pass_until(lambda: t.asked != mine)
        t.pass_until(lambda: t.asked == mine)
        return self

    def draws(self, *events):
        """Discard the hand, which ends the play, and draw these events."""
        self.t.next_cards(*(-it for it in events), realm=self.realm)
        self.do(do.DiscardHand())

    def delivers_and_draws(self, *events):
        """Draw these events in the middle of a play, by a delivery where the train stands."""
        delivery = self.errand()
        self.t.next_cards(*(-it for it in events), realm=self.realm)
        self.do(delivery)

    def hire(self, name="Hyperion", cross_over=True, corner="West"):
        self.t.next_ships(name)
        corner = corner if cross_over and self.realm is DRAGON else None
        return self.do(do.DrawShip(cross_over), do.AcceptShip(name, corner))

    def sail(self, to=None):
        """The cross-over ship makes all speed for that place or, outbound, off its corner."""
        crossing = self.crossing
        way, speed = sea_way(crossing.at, to or crossing.corner), SHIPS[crossing.ship].speed
        self.dragon.do(do.Sail(way[:speed], leave=to is None and len(way) < speed))

    def _chip(self, step, good):
        load = self.load(good)
        supply = step.table.lands[load.home].supply
        step.set_land(load.home, supply={**supply, load.good: supply[load.good] - 1})
        return load

    def _give_cards(self, step, cards):
        """The rest of the hand stays."""
        me, realm = self.index, self.realm
        for card in cards:
            hand = step.table.companies[me].railways[realm].hand
            if card not in hand:
                self.t.pull_card(step, realm, card)
                old = next(it for it in hand if it not in cards)
                step.set_railway(me, realm, hand=tuple(card if it == old else it for it in hand))
                step.set_secret(decks={**step.secret.decks, realm: (*step.secret.decks[realm], old)})

    def _set_fields(self, step, fields):
        if "at" in fields:
            fields = {"came_from": None, **fields, "at": post(fields["at"])}
            if fields["at"] in board(self.realm).city_at:
                fields.setdefault("last_city", fields["at"])
        if fields.get("aboard"):
            self.t.pull_ship(step, fields["aboard"])
        of_train = {name: fields.pop(name) for name in Train.__struct_fields__ if name in fields}
        step.set_train(self.index, self.realm, **of_train)
        step.set_railway(self.index, self.realm, **fields)
