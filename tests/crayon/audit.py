"""What must hold after every step of any game."""

import json
from collections import Counter

import msgspec

from tests.crayon.ledger import check_row
from ufr_desktop.core.events import facts_of, tag_of
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.cards.pieces import SHIPS, foreman_deck
from ufr_desktop.crayon.money import TRACK_FEE
from ufr_desktop.crayon.secret import CrayonState
from ufr_desktop.crayon.setup import all_cards
from ufr_desktop.crayon.state import Purse
from ufr_desktop.games.crayon import Crayon
from ufr_desktop.storage.events import EventReader, stored_event

READER = EventReader(Crayon.event_types)


class Audit:
    """Feed it every outcome of one game."""

    def __init__(self, game):
        self.game = game
        self.rows = Counter()
        self.seen = Counter()

    def __call__(self, outcome):
        state, table = outcome.state, outcome.state.table
        for event in outcome.events:
            assert READER.read(stored_event(event)) == event
            check_row(
                {"round": event.round, "company": event.actor, "realm": event.realm, "type": tag_of(event)}
                | json.loads(json.dumps(facts_of(event)))
            )
            self.seen[tag_of(event)] += 1
            self.seen.update(
                (tag_of(event), fact)
                for name, fact in facts_of(event).items()
                if name in ("direction", "cause", "reason")
            )
            self.seen[tag_of(event), event.realm] += 1
            if tag_of(event) == "money":
                self.rows[event.actor, event.purse] += event.amount
        self._balance_payments(outcome)
        for company in table.companies:
            for purse, held in company.purses.items():
                assert held >= 0
                assert held == self.rows[company.name, purse.value]
            assert company.crossing or not company.purses[Purse.ECU_SHIP]
        for realm in table.lands:
            self._count_chips_and_cards(state, realm)
        if Realm.IRON_DRAGON in table.lands:
            self._count_ships_and_foremen(state)
        self.game.validate(state)
        assert msgspec.json.decode(msgspec.json.encode(state), type=CrayonState) == state

    def _balance_payments(self, outcome):
        """What one purse pays, another gets. A fee to a company that has resigned goes to the bank."""
        net = Counter()
        for event in outcome.events:
            if tag_of(event) == "money":
                net[event.reason] += event.amount
        resigned = {company.name for company in outcome.state.table.companies if company.resigned}
        to_bank = sum(tag_of(event) == "fee_paid" and event.to in resigned for event in outcome.events)
        assert (net["exchange"], net["transfer"], net["fee"]) == (0, 0, -TRACK_FEE * to_bank)
        assert net["bribe"] <= 0

    def _count_chips_and_cards(self, state, realm):
        board, table, land = self.game.boards[realm], state.table, state.table.lands[realm]
        loads = [
            load for it in table.companies for railway in it.railways.values() for load in railway.train.loads
        ]
        loads += [it.crossing.cargo for it in table.companies if it.crossing and it.crossing.cargo]
        chips = Counter(land.supply) + Counter(load.good for load in loads if load.home is realm)
        assert min(land.supply.values()) >= 0
        assert chips == {good.name: good.chips for good in board.goods.values()}
        cards = [*state.secret.decks[realm], *land.discards, *land.aside, *(-it.number for it in land.events)]
        cards += [card for it in table.companies if realm in it.railways for card in it.railways[realm].hand]
        assert sorted(cards) == sorted(all_cards(board, table.options))

    def _count_ships_and_foremen(self, state):
        table = state.table
        tasks = table.agenda + (table.beside.agenda if table.beside else ())
        offered = [card for task in tasks for card in task.cards]
        held = [it.crossing.ship for it in table.companies if it.crossing]
        held += [it.railways[Realm.IRON_DRAGON].train.aboard for it in table.companies]
        held += [it.foreman for it in table.companies]
        piles = [*state.secret.ships, *table.ship_discards, *state.secret.foremen, *table.foreman_discards]
        assert sorted(filter(None, piles + offered + held)) == sorted([*SHIPS, *foreman_deck(table.options)])
