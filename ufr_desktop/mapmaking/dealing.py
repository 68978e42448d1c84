"""A demand deck generated from build costs, with the printed decks' balance (ER-53)."""

import dataclasses
import statistics
from bisect import bisect_left
from collections.abc import Mapping
from typing import Annotated

import msgspec
import networkx as nx
from msgspec import Meta, Struct

from ufr_desktop.boards.model import Board, Demand, Terrain
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.schema import SKETCH_FILE
from ufr_desktop.core.chance import Chance, Streams
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.costs import Costs
from ufr_desktop.mapmaking.drafting.faults import SketchFaults, converted, value_faults
from ufr_desktop.mapmaking.drafting.reading import read_table
from ufr_desktop.mapmaking.drafting.sketch import Sketch

ON_A_CARD = 3  # ER-50

_TRIES = 120  # changes tried for each demand in the deck
_SPREAD_TRIES = 8  # few, so that some cards stay lopsided, as printed ones are
_SHARES = (0.25, 0.25, 0.25, 0.15, 0.1)  # of the demands, in the bands that `Recipe.payoffs` bounds
_STRETCH = 1.2  # how far the deck's median may be pushed above that of all possible demands
_LOAD_WEIGHT, _CITY_WEIGHT, _REPEAT_WEIGHT, _BAND_WEIGHT = 40, 40, 100, 1

Amount = Annotated[float, Meta(ge=0, le=1000)]
Card = list[Demand]


class Recipe(Struct, frozen=True, forbid_unknown_fields=True):
    """The `[deck]` table of a sketch."""

    cards: Annotated[int, Meta(ge=1, le=1000)]
    slope: Annotated[float, Meta(gt=0, le=100)]  # payoff = slope × build cost + intercept
    intercept: Annotated[float, Meta(ge=-1000, le=1000)]
    lowest: Amount  # demands that would pay less or more are avoided
    highest: Amount
    payoffs: tuple[Amount, Amount, Amount, Amount]  # the three quartiles and the ninth decile
    major: Amount  # how often a city of each size is named, relative to the others
    medium: Amount
    small: Amount
    scatter: Annotated[float, Meta(ge=0, le=0.5)] = 0.12  # the most a payoff strays, as a part of itself
    seed: int = 1


RECIPES = {
    Realm.IRON_DRAGON: Recipe(120, 0.636, 1.8, 7, 73, (17, 27, 40, 51), major=11, medium=7, small=4.78),
    Realm.EURORAILS: Recipe(146, 0.735, -0.5, 5, 73, (16, 22.5, 32, 41), major=12, medium=9, small=5.06),
}


def with_deck(board: Board, files: Mapping[str, str]) -> Board:
    """The board with a new deck. The same board and sketch always give the same cards."""
    cards = deal(board, read_recipe(board.realm, files.get(SKETCH_FILE, "")))
    return dataclasses.replace(board, cards=cards)


def read_recipe(realm: Realm, sketch: str) -> Recipe:
    """Raises `InvalidPack` with every problem."""
    files = {SKETCH_FILE: sketch}
    faults = SketchFaults(files)
    table = read_table(files, SKETCH_FILE, Sketch, faults).get("deck", {})
    if not isinstance(table, dict):
        faults.at(("deck",), "deck: this must be a table, headed [deck]")
        raise faults.error()
    whole = msgspec.structs.asdict(RECIPES[realm]) | table
    try:
        recipe = converted(whole, Recipe)
    except msgspec.ValidationError as error:
        found = list(value_faults(whole, msgspec.inspect.type_info(Recipe), ("deck",)))
        for where, cause in found or [(("deck",), str(error))]:
            faults.at(where, f"deck: {cause}")
        raise faults.error() from None
    if list(recipe.payoffs) != sorted(recipe.payoffs):
        faults.at(("deck", "payoffs"), "deck: the four `payoffs` must go from low to high")
    if recipe.lowest > recipe.highest:
        faults.at(("deck", "lowest"), "deck: `lowest` is above `highest`")
    faults.raise_any()
    return recipe


def deal(board: Board, recipe: Recipe) -> dict[int, tuple[Demand, ...]]:
    chance = Chance(Streams(recipe.seed))
    offers = _offers(board, recipe, chance)
    first = _one_card(offers)
    cards = [list(first) for _ in range(recipe.cards)]
    _balance(cards, offers, _Tally(board, recipe, offers), chance)
    _spread(cards, chance)
    return {number: chance.shuffled("order", card) for number, card in enumerate(cards, start=1)}


def fair_payoff(recipe: Recipe, cost: int, stray: float = 0) -> int:
    """For a load whose cheapest line from a source costs this much."""
    return min(max(round((recipe.slope * cost + recipe.intercept) * (1 + stray)), 1), limits.AMOUNT)


def _offers(board: Board, recipe: Recipe, chance: Chance) -> dict[tuple[str, str], Demand]:
    """Every demand that the deck might hold, by load and city. No city demands what it supplies."""
    offers = {}
    for (load, city), cost in sorted(Costs(board).hauls().items()):
        if load not in board.cities[city].goods:
            stray = (sum(chance.roll("scatter", 2)) - 7) / 5 * recipe.scatter
            offers[load, city] = Demand(load, city, fair_payoff(recipe, cost, stray))
    return offers


def _one_card(offers: dict[tuple[str, str], Demand]) -> Card:
    """Any card that repeats no load and no city."""
    loads = {name: index for index, name in enumerate(sorted({load for load, _ in offers}))}
    cities = {name: ~index for index, name in enumerate(sorted({city for _, city in offers}))}
    graph = nx.Graph([(loads[load], cities[city]) for load, city in offers])
    matched = nx.bipartite.hopcroft_karp_matching(graph, loads.values())
    card = [offer for offer in offers.values() if matched.get(loads[offer.load]) == cities[offer.city]]
    if len(card) < ON_A_CARD:
        raise BadInput(
            f"{SKETCH_FILE}, cities: a demand card needs three different goods, each of which track can "
            "carry to a different city that does not supply it; add cities or goods"
        )
    return card[:ON_A_CARD]


@dataclasses.dataclass(slots=True)
class _Quota:
    """How many more demands of some kind the deck should have."""

    lacking: float
    weight: float


class _Tally:
    """How far a deck is from its balance: the weighted squares of what each quota lacks."""

    def __init__(self, board: Board, recipe: Recipe, offers: dict[tuple[str, str], Demand]) -> None:
        total = recipe.cards * ON_A_CARD
        by_size = {Terrain.MAJOR_CITY: recipe.major, Terrain.MEDIUM_CITY: recipe.medium}
        shares = {city: by_size.get(board.cities[city].size, recipe.small) for _, city in offers}
        whole = sum(sorted(shares.values())) or 1
        cities = {city: _Quota(total * share / whole, _CITY_WEIGHT) for city, share in shares.items()}
        goods = {load for load, _ in offers}
        loads = {load: _Quota(total / len(goods), _LOAD_WEIGHT) for load in goods}
        bands = [_Quota(total * share, _BAND_WEIGHT) for share in _SHARES]
        # A small board has no long hauls, so its bands shrink with it.
        within_reach = _STRETCH * statistics.median(offer.payoff for offer in offers.values())
        scale = min(1, within_reach / max(recipe.payoffs[1], 1))
        bounds = [payoff * scale for payoff in recipe.payoffs]
        self._quotas = {}
        for offer in offers.values():
            usual = recipe.lowest * scale <= offer.payoff <= recipe.highest
            itself = _Quota(0.5 if usual else 0, _REPEAT_WEIGHT)  # the first of a usual demand is free
            self._quotas[offer] = (
                loads[offer.load],
                cities[offer.city],
                bands[bisect_left(bounds, offer.payoff)],
                itself,
            )

    def count(self, demands: Card, change: int) -> float:
        """Adds (1) or removes (-1) the demands, and returns how much worse that made the deck."""
        worse = 0.0
        for demand in demands:
            for quota in self._quotas[demand]:
                worse += quota.weight * (1 - 2 * change * quota.lacking)
                quota.lacking -= change
        return worse


def _fits(card: Card, place: int, demand: Demand) -> bool:
    """ER-53: no card repeats a load or a city."""
    others = (card[place - 1], card[place - 2])
    return all(demand.load != other.load and demand.city != other.city for other in others)


def _balance(cards: list[Card], offers: dict[tuple[str, str], Demand], tally: _Tally, chance: Chance) -> None:
    """Tries small changes at random, and keeps each that leaves the deck no worse."""
    for card in cards:
        tally.count(card, 1)
    places = tuple((card, place) for card in cards for place in range(ON_A_CARD))
    choices = tuple(offers.values())
    for turn in range(_TRIES):
        for card, place in places:
            old, new = card[place], chance.cut("offer", choices)
            if turn % 3 == 0:
                changes = [(card, place, offers.get((new.load, old.city)))]
            elif turn % 3 == 1:
                changes = [(card, place, offers.get((old.load, new.city)))]
            else:
                other, there = chance.cut("place", places)
                if other is card:
                    continue
                changes = [
                    (card, place, offers.get((other[there].load, old.city))),
                    (other, there, offers.get((old.load, other[there].city))),
                ]
            _try(changes, tally)


def _try(changes: list[tuple[Card, int, Demand | None]], tally: _Tally) -> None:
    new = [demand for card, place, demand in changes if demand and _fits(card, place, demand)]
    if len(new) < len(changes):
        return
    old = [card[place] for card, place, _ in changes]
    if tally.count(old, -1) + tally.count(new, 1) > 1e-6:
        tally.count(new, -1)
        tally.count(old, 1)
        return
    for (card, place, _), demand in zip(changes, new, strict=True):
        card[place] = demand


def _spread(cards: list[Card], chance: Chance) -> None:
    """Swaps demands between cards until most cards have a low, a middle and a high payoff."""
    payoffs = sorted(demand.payoff for card in cards for demand in card)
    bounds = (payoffs[len(cards) - 1], payoffs[2 * len(cards) - 1])
    places = tuple((card, place) for card in cards for place in range(ON_A_CARD))

    def misfit(place: int, demand: Demand) -> int:
        return abs(bisect_left(bounds, demand.payoff) - place)

    for _ in range(_SPREAD_TRIES):
        for card, place in places:
            other, there = chance.cut("spread", places)
            mine, theirs = card[place], other[there]
            better = misfit(place, theirs) + misfit(there, mine) < misfit(place, mine) + misfit(there, theirs)
            if better and (card is other or (_fits(card, place, theirs) and _fits(other, there, mine))):
                card[place], other[there] = theirs, mine
