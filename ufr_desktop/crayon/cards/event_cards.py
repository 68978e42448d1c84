"""The printed event cards of both realms (ID-71, ID-72, ER-59). A game asks `board_events` for its own."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards.model import Terrain
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon.cards.areas import EventArea


class Effect(Enum):
    # When the card is drawn
    HITS_TRAINS = auto()  # lose a turn and a load, in the area
    HITS_FAST_TRAINS = auto()
    HITS_SHIPS = auto()  # in the area, or anywhere if the card has none
    ERUPTION = auto()
    SAND_STORM = auto()
    TAX = auto()
    RAINBOW = auto()
    # While it lasts
    HALF_RATE = auto()  # in the area
    NO_BUILDING = auto()  # in the area
    NO_MOVEMENT = auto()  # in the area
    INLAND_STRIKE = auto()
    DOCK_STRIKE = auto()
    JUNGLE_RAID = auto()
    WILDCAT = auto()
    ROGUE_MAGIC = auto()
    FOREMAN_STRIKE = auto()
    WIZARDS_STRIKE = auto()
    SEA_STORM = auto()
    FERRY_DISASTER = auto()


class EventCard(Struct, frozen=True):
    number: int
    title: str
    text: str
    effects: tuple[Effect, ...] = ()
    area: EventArea | None = None
    lasting: bool = True
    closed: tuple[Terrain, ...] = ()  # no building or movement, in the area
    unbuildable: tuple[Terrain, ...] = ()  # in the area
    closed_everywhere: Terrain | None = None
    floods: tuple[str, ...] = ()
    rule: str = ""
    icon: str = ""  # of a board's own card, whose title may be anything


_HEIGHTS = (Terrain.MOUNTAIN, Terrain.ALPINE)
_LOSE = "lose a turn and a load."
ERUPTION_CORE = EventArea(2, terrain=Terrain.VOLCANO)


def _instant(number: int, title: str, text: str, effect: Effect, area: EventArea | None = None) -> EventCard:
    return EventCard(number, title, text, (effect,), area, lasting=False)


def _attack(number: int, title: str, where: str, area: EventArea) -> EventCard:
    return _instant(number, title, f"Trains {where} {_LOSE}", Effect.HITS_TRAINS, area)


def _monster(number: int, title: str, city: str) -> EventCard:
    text = f"Ships within 15 of {city} {_LOSE}"
    return _instant(number, title, text, Effect.HITS_SHIPS, EventArea(15, (city,)))


def _flood(number: int, *rivers: str) -> EventCard:
    text = f"Every bridge over the {listed(rivers)} is swept away, and none can be built."
    return EventCard(number, "Flood", text, floods=rivers)


def _blizzard(number: int, title: str, where: str, area: EventArea, closed: tuple[Terrain, ...]) -> EventCard:
    text = f"Half rate {where}. Its {listed(closed)} mileposts are closed to trains and building."
    return EventCard(number, title, text, (Effect.HALF_RATE,), area, closed=closed)


def _snow(number: int, radius: int, city: str, closed: Terrain) -> EventCard:
    return _blizzard(number, "Snow", f"within {radius} of {city}", EventArea(radius, (city,)), (closed,))


def _gale(number: int, *seas: str, ferries: bool = False) -> EventCard:
    text = f"Half rate and no building within 4 of the {listed(seas, 'or')}."
    effects: tuple[Effect, ...] = (Effect.HALF_RATE, Effect.NO_BUILDING)
    if ferries:
        text += f" No ferry sails. Trains at ferry ports, and ships within 3 posts of one, {_LOSE}"
        effects += (Effect.FERRY_DISASTER,)
    return EventCard(number, "Gale", text, effects, EventArea(4, seas=seas))


def _derailment(number: int, *cities: str) -> EventCard:
    return _attack(number, "Derailment", f"within 3 of {listed(cities, 'or')}", EventArea(3, cities))


_NORTH = ("Koland", "Glyth Gamel", "Northern Wastes", "Bright", "Pirate Isles")
_DEMONS = ("Orc Wastes", "Iron Holm", "Eusarch", "Caicenden")

# fmt: off
_IRON_DRAGON = (
    _instant(121, "Rainbow Bridge", "A magic link joins Bluefeld and Octomare from now on.", Effect.RAINBOW),
    EventCard(122, "Peasants Are Revolting", "No loading or delivery in cities more than 3 from the coast.",
              (Effect.INLAND_STRIKE,)),
    EventCard(123, "Snow", f"Half rate, and no building in alpine mileposts, in {listed(_NORTH)}.",
              (Effect.HALF_RATE,), EventArea(regions=_NORTH), unbuildable=(Terrain.ALPINE,)),
    EventCard(124, "Sand Storm",
              "Desert track is buried and none can be built. Trains in the desert go back to their last "
              f"city, and {_LOSE}",
              (Effect.SAND_STORM, Effect.NO_BUILDING), EventArea(terrain=Terrain.DESERT)),
    _instant(125, "Volcanoes Erupt", f"Trains within 7 of a volcano {_LOSE} Within 2 they lose every load.",
             Effect.ERUPTION, EventArea(7, terrain=Terrain.VOLCANO)),
    EventCard(126, "Rogue Magic", "The drawer may build no track, and nobody may change foreman.",
              (Effect.ROGUE_MAGIC,)),
    _attack(127, "Free Dragons Attack", "within 10 of Nordkassel", EventArea(10, ("Nordkassel",))),
    _flood(128, "Caetish", "West Fork", "Winding", "Ssylvan", "L. Ssylvan", "Juul", "Bright", "Nestor"),
    _blizzard(129, "Ice Storm", "within 10 of Kola", EventArea(10, ("Kola",)), _HEIGHTS),
    EventCard(130, "Elven Antirailroad Activists Attack",
              "Every forest is closed to trains and building. No train moves in Glyth Gamel or Silvarre.",
              (Effect.NO_MOVEMENT,), EventArea(regions=("Glyth Gamel", "Silvarre")),
              closed_everywhere=Terrain.FOREST),
    _flood(131, "Octossian", "Oxaiaxo", "Tribune", "Oanau"),
    _instant(132, "Pirates", f"All ships {_LOSE}", Effect.HITS_SHIPS),
    _attack(133, "Evil Prince Summons Warlord", "in Bright", EventArea(regions=("Bright",))),
    _instant(134, "War Tax", "Every company pays tax on its GP. Cash is public from now on.", Effect.TAX),
    EventCard(135, "Barbarians Attack", "No loading or delivery in cities within 3 of jungle.",
              (Effect.JUNGLE_RAID,)),
    _attack(136, "Vampire Attack", "in the Underground", EventArea(underground=True)),
    EventCard(137, "Storms at Sea", "Every ship runs for the nearest port. No boarding, landing or leaving.",
              (Effect.SEA_STORM,)),
    _attack(138, "Winged Demons Escape Underworld", f"in {listed(_DEMONS, 'or')}",
            EventArea(regions=_DEMONS)),
    EventCard(139, "Wizards Strike", "The magic links are closed, and no locomotive can be upgraded.",
              (Effect.WIZARDS_STRIKE,)),
    _flood(140, "Nairnkyl", "Green", "Oryll", "Dannash", "River of Death"),
    _monster(141, "Siren Song", "Ilik-Herb"),
    EventCard(142, "Foreman Strike", "Nobody may build track.", (Effect.FOREMAN_STRIKE,)),
    _blizzard(143, "Magic Tempest", "in the Olde World", EventArea(regions=("Olde World",)), _HEIGHTS),
    _monster(144, "Sea Serpent", "Opal Bezin"),
    _instant(145, "Runaway Dragon", f"Trains of level III or higher in Rakhatz {_LOSE}",
             Effect.HITS_FAST_TRAINS, EventArea(regions=("Rakhatz",))),
    _blizzard(146, "Hurricane", "in Janoshal and Wislandor", EventArea(regions=("Janoshal", "Wislandor")),
              _HEIGHTS),
)
_EURORAILS = (
    EventCard(147, "Inland Strike", "No loads are handled in cities more than 3 from every coast.",
              (Effect.INLAND_STRIKE,)),
    EventCard(148, "Dock Strike", "No loads are handled in cities within 3 of a coast.",
              (Effect.DOCK_STRIKE,)),
    EventCard(149, "Wildcat Strike", "No train moves on the drawer's track, and the drawer builds none.",
              (Effect.WILDCAT,)),
    _instant(150, "Excess Profits Tax", "Every company pays tax on its cash here, public from now on.",
             Effect.TAX),
    _snow(151, 6, "Torino", Terrain.ALPINE),
    _snow(152, 5, "München", Terrain.MOUNTAIN),
    _snow(153, 4, "Praha", Terrain.MOUNTAIN),
    _snow(154, 6, "Kraków", Terrain.MOUNTAIN),
    EventCard(155, "Fog", "Half rate and no building within 4 of Frankfurt.",
              (Effect.HALF_RATE, Effect.NO_BUILDING), EventArea(4, ("Frankfurt",))),
    _flood(156, "Rhein"),
    _flood(157, "Donau"),
    _flood(158, "Ebro"),
    _gale(159, "Atlantic Ocean"),
    _gale(160, "Mediterranean Sea", "Adriatic Sea"),
    _gale(161, "North Sea", "Irish Sea", "English Channel", "Baltic Sea", ferries=True),
    _derailment(162, "Barcelona", "Cork", "Glasgow", "Lisboa", "Ruhr", "Zürich"),
    _derailment(163, "Berlin", "Cardiff", "Napoli", "Oslo", "Sevilla", "Torino"),
    _derailment(164, "Aberdeen", "Hamburg", "Paris", "Porto", "Sarajevo", "Stuttgart"),
    _derailment(165, "Århus", "Belfast", "Frankfurt", "Łódź", "London", "Venezia"),
    _derailment(166, "Dublin", "Kaliningrad", "Newcastle", "Szczecin", "Toulouse", "Wien"),
)
# fmt: on

EVENT_RULES = {Realm.IRON_DRAGON: "ID-71", Realm.EURORAILS: "ER-59"}
EVENT_CARDS = {
    realm: {card.number: replace(card, rule=EVENT_RULES[realm]) for card in cards}
    for realm, cards in ((Realm.IRON_DRAGON, _IRON_DRAGON), (Realm.EURORAILS, _EURORAILS))
}
