"""The cross-over guide: where a company stands, from the spell to the destination."""

from msgspec import Struct

from ufr_desktop.assist.crayon.cautions import WORKING_CAPITAL
from ufr_desktop.assist.crayon.trips import wanted_from_overseas
from ufr_desktop.assist.crayon.voyages import voyage
from ufr_desktop.boards.model import Post
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon import money
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.state import ECU, CrossingStage
from ufr_desktop.crayon.trains import cargo
from ufr_desktop.crayon.view import View


class Waymark(Struct, frozen=True):
    title: str
    text: str
    done: bool
    rule: str
    realm: Realm
    posts: tuple[Post, ...] = ()  # where it is done


def waymarks(view: View, company: int, realm: Realm) -> list[Waymark]:
    """For the ship in play or else for one that would set out from this realm."""
    owner = view.table.companies[company]
    crossing, first = owner.crossing, landfall.is_first(view, company)
    origin = crossing.origin if crossing else Realm.IRON_DRAGON if first else realm
    dragon, europe, home = view.boards[Realm.IRON_DRAGON], view.boards[Realm.EURORAILS], view.boards[origin]
    train, outbound = owner.railways[origin].train, origin is Realm.IRON_DRAGON
    sellers = [city for city in dragon.cities.values() if city.sells_spells]
    banks = [city for city in dragon.cities.values() if city.exchange]
    stage = list(CrossingStage).index(crossing.stage) if crossing else -1
    held, least = view.purse(company, ECU[origin]), landfall.least_ecu(view, company) if first else 1

    def past(earlier: CrossingStage) -> bool:
        return stage > list(CrossingStage).index(earlier)

    buy = f"Buy one in {listed((city.name for city in sellers), 'or')} for {cargo.SPELL_PRICE} GP."
    spell = buy if outbound else "The train here needs one, shipped from Iron Dragon."
    spell = f"The train has {counted(train.spells, 'cross-over spell')}." if train.spells else spell
    exchange = f"End a move in {listed((city.name for city in banks), 'or')}: 1 GP for 1M."
    if held is not None:
        exchange += f" You hold {held}M."
    if first:
        exchange += f" A first ship needs {least}M; {least + WORKING_CAPITAL}M or more makes a good start."
    port = (
        "Stop at a port and choose Cross over." if outbound else "Stop at a ferry port and choose Cross over."
    )
    corner = "Name it as you hire the ship." if outbound else "Name it when the ship has passed its roll."
    manifest = "ECU, spare spells, and one load, which takes a turn at each end. " + _doubles(
        view, company, origin
    )
    if (afloat := voyage(view, company)) and past(CrossingStage.HIRED):
        manifest = f"Aboard: {afloat.manifest}."
    landing = (
        _landing(view, company) if first else "Land at any port, and meet the ship there with your train."
    )
    if afloat:
        landing = f"{afloat.status}. {afloat.arrival + '. ' if afloat.arrival else ''}{landing}"
    named, ferry_ports = bool(crossing and crossing.corner), tuple(europe.ports)
    marks = [
        Waymark(
            "Spell",
            spell,
            bool(train.spells or crossing),
            "UFR-14",
            dragon.realm,
            tuple(city.centre for city in sellers),
        ),
        Waymark(
            "Exchange",
            exchange,
            (held or 0) >= least or past(CrossingStage.HIRED),
            "UFR-7",
            dragon.realm,
            tuple(city.centre for city in banks),
        ),
        Waymark("Port", port, crossing is not None, "UFR-20", origin, tuple(home.ports)),
        Waymark(
            "Corner",
            corner,
            named,
            "UFR-21" if outbound else "UFR-28",
            dragon.realm,
            tuple(dragon.corners.values()),
        ),
        Waymark("Manifest", manifest, past(CrossingStage.HIRED), "UFR-22", origin),
        Waymark(
            "Destination",
            landing,
            past(CrossingStage.LANDED),
            "UFR-40" if first else "UFR-32",
            origin.other,
            ferry_ports if outbound else tuple(dragon.ports),
        ),
    ]
    return marks if outbound else [marks[index] for index in (0, 2, 4, 3, 5)]


def _doubles(view: View, company: int, origin: Realm) -> str:
    """UFR-13: what the other hand would pay for goods from here."""
    there = origin.other
    if pays := wanted_from_overseas(view, company, there):
        return f"Wanted there: {', '.join(f'{good} {there.money(paid)}' for good, paid in pays.items())}."
    shared = [good for good in view.boards[origin].goods if cargo.same_good(view, good, origin, there)]
    return f"These pay double there: {', '.join(shared)}."


def _landing(view: View, company: int) -> str:
    lines = sorted(landfall.lines(view, company).items(), key=lambda entry: entry[1].cost)
    prices = [f"{ferry.name} {line.cost}M" for ferry, line in lines if line.cost <= money.BUILD_LIMIT]
    freight = f"First landfall costs {landfall.FREIGHT_PRICE}M for a Freight"
    return f"{freight}, plus a line to the ferry: {', '.join(prices)}."
