"""github.com/jeffgabriel/eurorails_ai: its printed deck, on our own Europe. Its grid is unreliable."""

from pathlib import Path

from msgspec import Struct, field

from ufr_desktop.boards.packs.pack import Pack, find_pack, load_board
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.copying import renamed, with_cards
from ufr_desktop.mapmaking.importing.source import cards_for, read_json

FOLDERS = ("configuration",)
DECK_FILE = "demand_cards.json"

_RIGHT_PAYOFFS = {
    (4, "Copper", "Madrid"): 49,
    (29, "Fish", "Milano"): 37,
    (39, "Cattle", "Ruhr"): 9,
    (61, "Chocolate", "Manchester"): 16,
    (83, "Fish", "London"): 16,
    (111, "Steel", "Wroclaw"): 15,
    (132, "Cars", "Nantes"): 21,
}


class _Demand(Struct):
    resource: str
    city: str
    payment: int


class _EuroCard(Struct):
    id: int
    demands: list[_Demand]


class _EuroDeck(Struct):
    cards: list[_EuroCard] = field(name="DemandCards")


def imported(folder: Path) -> Pack:
    europe = find_pack(Realm.EURORAILS.value)
    demands = (
        (
            card.id,
            demand.resource,
            demand.city,
            _RIGHT_PAYOFFS.get((card.id, demand.resource, demand.city), demand.payment),
        )
        for card in read_json(folder / DECK_FILE, _EuroDeck).cards
        for demand in card.demands
    )
    cards = cards_for(load_board(europe), folder / DECK_FILE, demands)
    return renamed(with_cards(europe, cards), "EuroRails, printed deck")
