"""What anyone at the table could count: chips, demands, and which cards are still to come.

Hands, discards and events in force lie face up (ID-6, ER-7), so the rest is in the deck, in unknown order.
"""

from collections import defaultdict
from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct

from ufr_desktop.boards.model import City
from ufr_desktop.core.events import Event
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import folded
from ufr_desktop.crayon.events import CardDrawn, EventCardDrawn, HandDealt
from ufr_desktop.crayon.setup import all_cards
from ufr_desktop.crayon.state import Card, Load
from ufr_desktop.crayon.trains.cargo import payoff, same_good
from ufr_desktop.crayon.view import View


class CardPlace(Enum):
    DECK = auto()
    HAND = auto()
    IN_FORCE = auto()
    DISCARDS = auto()  # until the deck runs out (ID-1, ER-3)
    ASIDE = auto()  # ID-61, ER-77


class CardEntry(Struct, frozen=True):
    realm: Realm
    card: Card
    place: CardPlace
    holder: int | None = None  # the company in whose hand it is
    drawn: tuple[int | str, ...] = ()  # the round of each time that it was drawn or dealt

    @property
    def to_come(self) -> bool:
        return self.place is CardPlace.DECK

    @property
    def seen(self) -> bool:
        """After a reshuffle, a card can be both seen and still to come."""
        return bool(self.drawn) or not self.to_come


class Buyer(Struct, frozen=True):
    """One demand for a good."""

    card: CardEntry
    city: City
    load: str  # as the card names it
    pays: int  # in the money of the card's realm, and double if the good comes from the other (UFR-13)


class AlmanacGood(Struct, frozen=True):
    """A good as it is picked up in one realm."""

    load: Load
    symbol: str
    sources: tuple[City, ...]
    chips: int
    chips_left: int
    buyers: dict[Realm, list[Buyer]]  # its own realm first, and in each the best price first


Decks = dict[Realm, dict[Card, CardEntry]]


def decks(view: View, log: Iterable[Event], first: str = "") -> Decks:
    """Every card of each realm in the game, beginning with the realm `first`."""
    drawn: defaultdict[tuple[str, Card], list[int | str]] = defaultdict(list)
    for event in log:
        for card in _cards_drawn(event):
            drawn[event.realm, card].append(event.round)
    found: Decks = {}
    for realm in sorted(view.options.realms, key=lambda realm: realm != first):
        face_up = _face_up(view, realm)
        found[realm] = {}
        for card in all_cards(view.boards[realm], view.options):
            place, holder = face_up.get(card, (CardPlace.DECK, None))
            found[realm][card] = CardEntry(realm, card, place, holder, tuple(drawn[realm, card]))
    return found


def good(view: View, cards: Decks, load: Load) -> AlmanacGood:
    board = view.boards[load.home]
    buyers: dict[Realm, list[Buyer]] = {}
    for realm in sorted(cards, key=lambda realm: realm is not load.home):
        market, name = view.boards[realm], same_good(view, load.good, load.home, realm)
        found = [
            Buyer(cards[realm][card], market.cities[demand.city], demand.load, payoff(demand, load, realm))
            for card, demands in market.cards.items()
            for demand in demands
            if demand.load == name
        ]
        buyers[realm] = sorted(found, key=lambda buyer: (-buyer.pays, buyer.card.card))
    listed, left = board.goods[load.good], view.table.lands[load.home].supply[load.good]
    return AlmanacGood(load, listed.symbol, board.sources[load.good], listed.chips, left, buyers)


def best_in_each_city(buyers: Iterable[Buyer]) -> list[Buyer]:
    by_price = sorted(buyers, key=lambda buyer: buyer.pays)
    return list({(buyer.card.realm, buyer.city.name): buyer for buyer in by_price}.values())


def matches(query: str, *texts: str) -> bool:
    """Whether each word of the query is in one of the texts, whatever the accents or case."""
    return all(any(folded(word) in folded(text) for text in texts) for word in query.split())


def never_wanted(view: View, home: Realm) -> frozenset[str]:
    """The goods of `home` that no card of the other realm demands (UFR-12), in a game of both realms."""
    demanded = {demand.load for demands in view.boards[home.other].cards.values() for demand in demands}
    goods = view.boards[home].goods
    return frozenset(name for name in goods if same_good(view, name, home, home.other) not in demanded)


def _cards_drawn(event: Event) -> tuple[Card, ...]:
    match event:
        case HandDealt():
            return event.cards
        case CardDrawn():
            return (event.card,)
        case EventCardDrawn():
            return (-event.card,)
    return ()


def _face_up(view: View, realm: Realm) -> dict[Card, tuple[CardPlace, int | None]]:
    land = view.table.lands[realm]
    places: dict[Card, tuple[CardPlace, int | None]] = {}
    places |= dict.fromkeys(land.discards, (CardPlace.DISCARDS, None))
    places |= dict.fromkeys(land.aside, (CardPlace.ASIDE, None))
    places |= {-event.number: (CardPlace.IN_FORCE, None) for event in land.events}
    for holder, company in enumerate(view.table.companies):
        if realm in company.railways:
            places |= dict.fromkeys(company.railways[realm].hand, (CardPlace.HAND, holder))
    return places
