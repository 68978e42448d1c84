"""The event cards that a board plays with: its own, or else its realm's printed ones (UFR-54)."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ufr_desktop.boards.event_kinds import KINDS, BoardEvent, EventKind, kinds_of
from ufr_desktop.boards.model import Board, Terrain
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon.cards.areas import EventArea
from ufr_desktop.crayon.cards.event_cards import EVENT_CARDS, EVENT_RULES, EventCard


class _Pattern(NamedTuple):
    """An event does what a printed card does, in another place."""

    printed: int
    icon: str
    text: str = ""  # if not that card's


_LOSE = "lose a turn and a load."
_HALF = "Half rate {where}."
_CLOSED = "mileposts are closed to trains and building."
_NO_BUILDING = "Half rate and no building {where}."
_PATTERNS = {
    EventKind.FLOOD: _Pattern(
        156, "flood", "Every bridge over {rivers} is swept away, and none can be built."
    ),
    EventKind.ATTACK: _Pattern(162, "derailment", f"Trains {{where}} {_LOSE}"),
    EventKind.RUNAWAY: _Pattern(145, "dragon", f"Trains of level III or higher {{where}} {_LOSE}"),
    EventKind.SNOW: _Pattern(152, "snow", f"{_HALF} Its mountain {_CLOSED}"),
    EventKind.AVALANCHE: _Pattern(151, "snow", f"{_HALF} Its alpine {_CLOSED}"),
    EventKind.ICE_STORM: _Pattern(129, "storm", f"{_HALF} Its mountain and alpine {_CLOSED}"),
    EventKind.FROST: _Pattern(123, "snow", "Half rate, and no building in alpine mileposts, {where}."),
    EventKind.FOG: _Pattern(155, "fog", _NO_BUILDING),
    EventKind.GALE: _Pattern(159, "gale", _NO_BUILDING),
    EventKind.FERRY_GALE: _Pattern(
        161,
        "gale",
        f"{_NO_BUILDING} No ferry sails. Trains at ferry ports, and ships within 3 posts of one, {_LOSE}",
    ),
    EventKind.FOREST_BAN: _Pattern(
        130, "elf", "Every forest is closed to trains and building. No train moves {where}."
    ),
    EventKind.SEA_MONSTER: _Pattern(144, "serpent", f"Ships {{where}} {_LOSE}"),
    EventKind.PIRATES: _Pattern(132, "pirates"),
    EventKind.SEA_STORM: _Pattern(137, "storm"),
    EventKind.SAND_STORM: _Pattern(124, "sandstorm"),
    EventKind.ERUPTION: _Pattern(125, "volcano"),
    EventKind.INLAND_STRIKE: _Pattern(147, "revolt"),
    EventKind.DOCK_STRIKE: _Pattern(148, "strike"),
    EventKind.JUNGLE_RAID: _Pattern(135, "barbarians"),
    EventKind.WILDCAT: _Pattern(149, "strike"),
    EventKind.FOREMAN_STRIKE: _Pattern(142, "strike"),
    EventKind.WIZARDS_STRIKE: _Pattern(139, "wizard"),
    EventKind.ROGUE_MAGIC: _Pattern(126, "wizard"),
    EventKind.RAINBOW: _Pattern(121, "rainbow", "A magic link joins {bridges} from now on."),
    EventKind.TAX: _Pattern(150, "tax"),
}
_PRINTED = {number: card for cards in EVENT_CARDS.values() for number, card in cards.items()}


@lru_cache(maxsize=16)
def event_cards(board: Board) -> Mapping[int, EventCard]:
    """By number. A board's own follow its demand cards, as the printed ones do."""
    if board.events is None:
        return EVENT_CARDS[board.realm]
    bridges = [link.cities for link in board.magic_links if link.rainbow]
    return {
        number: card_for(event, number, board.realm, bridges)
        for number, event in enumerate(board.events, max(board.cards, default=0) + 1)
    }


def card_for(event: BoardEvent, number: int, realm: Realm, bridges: list[tuple[str, str]]) -> EventCard:
    pattern = _PATTERNS[event.kind]
    printed = _PRINTED[pattern.printed]
    area = printed.area
    if "cities" in KINDS[event.kind].places:
        area = EventArea(event.radius, event.cities, event.seas, None, event.regions, event.underground)
    text = pattern.text.format(
        where=_where(event),
        rivers=listed(map(_the, event.rivers)) or "no river",
        bridges=", and ".join(map(listed, bridges)) or "no cities",
    )
    return EventCard(
        number,
        event.title,
        text or printed.text,
        printed.effects,
        area,
        printed.lasting,
        printed.closed,
        printed.unbuildable,
        printed.closed_everywhere,
        event.rivers,
        EVENT_RULES[realm],
        pattern.icon,
    )


def _the(name: str) -> str:
    return name if name.lower().startswith("the ") else f"the {name}"


def _where(event: BoardEvent) -> str:
    near = [*event.cities, *map(_the, event.seas)]
    inside = [*event.regions, "the Underground"] if event.underground else event.regions
    parts = [f"within {event.radius} of {listed(near, 'or')}"] if near else []
    if inside:
        parts.append(f"in {listed(inside, 'or')}")
    return ", or ".join(parts) or "nowhere"


def printed_events(realm: Realm) -> tuple[BoardEvent, ...]:
    """The realm's printed cards as a board's own, to be edited."""
    return tuple(_as_event(card, realm) for card in EVENT_CARDS[realm].values())


def _as_event(card: EventCard, realm: Realm) -> BoardEvent:
    def deeds(of: EventCard) -> tuple[object, ...]:
        terrain: Terrain | None = of.area.terrain if of.area else None
        return of.effects, of.closed, of.unbuildable, terrain, of.area is None, bool(of.area and of.area.seas)

    kind = next(kind for kind in kinds_of(realm) if deeds(_PRINTED[_PATTERNS[kind].printed]) == deeds(card))
    area = card.area if card.area and not card.area.terrain else EventArea()
    return BoardEvent(
        kind, card.title, area.cities, area.seas, area.radius, area.regions, area.underground, card.floods
    )
