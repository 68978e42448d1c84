"""What the lasting events of a realm forbid, each with the card that forbids it."""

from dataclasses import dataclass, field
from functools import lru_cache

from ufr_desktop.boards.model import Board, City, Post, Section, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import folded
from ufr_desktop.crayon.cards.areas import EventArea, posts_in
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.cards.event_cards import Effect, EventCard
from ufr_desktop.crayon.state import ActiveEvent
from ufr_desktop.crayon.view import View


@dataclass
class Restrictions:
    slow: set[Post] = field(default_factory=set)
    closed: dict[Post, EventCard] = field(default_factory=dict)  # no step into or out of (ID-70, ER-62)
    unbuildable: dict[Post, EventCard] = field(default_factory=dict)  # no section to or from
    flooded: dict[Section, EventCard] = field(default_factory=dict)
    struck: dict[str, EventCard] = field(default_factory=dict)  # cities
    in_force: dict[Effect, EventCard] = field(default_factory=dict)
    drawers: dict[Effect, int] = field(default_factory=dict)

    @property
    def wildcat(self) -> int | None:
        """The company whose track is on strike."""
        return self.drawers.get(Effect.WILDCAT)

    def stops_building(self, a: Post, b: Post) -> EventCard | None:
        """ID-68, ID-70, ER-62, ER-63."""
        return self.flooded.get(section(a, b)) or self.unbuildable.get(a) or self.unbuildable.get(b)

    def forbid(self, effect: Effect, what: str) -> None:
        if effect in self.in_force:
            raise because(self.in_force[effect], what)


def because(card: EventCard, what: str, rule: str = "") -> Refusal:
    return Refusal(rule or card.rule, f"{card.title}: {what}")


def restrictions(view: View, realm: Realm | None = None) -> Restrictions:
    realm = realm or view.realm
    return _compile(view.boards[realm], view.table.lands[realm].events)


@lru_cache(maxsize=64)
def flooded_gaps(board: Board, card: EventCard) -> tuple[Section, ...]:
    rivers = {folded(river) for river in card.floods}
    return tuple(
        pair for pair, gap in board.gaps.items() if any(folded(river) in rivers for river in gap.rivers)
    )


def struck_cities(board: Board, card: EventCard) -> list[City]:
    """ID-73, ER-57."""
    return [
        city
        for city in board.cities.values()
        if (Effect.INLAND_STRIKE in card.effects and city.inland)
        or (Effect.DOCK_STRIKE in card.effects and not city.inland)
        or (Effect.JUNGLE_RAID in card.effects and city.near_jungle)
    ]


@lru_cache(maxsize=32)
def _compile(board: Board, events: tuple[ActiveEvent, ...]) -> Restrictions:
    found = Restrictions()
    for event in events:
        card = event_cards(board)[event.number]
        found.in_force |= dict.fromkeys(card.effects, card)
        found.drawers |= dict.fromkeys(card.effects, event.drawer)
        area = posts_in(board, card.area) if card.area else frozenset()
        closed = {post for post in area if board.posts[post].terrain in card.closed}
        if card.closed_everywhere:
            closed |= posts_in(board, EventArea(terrain=card.closed_everywhere))
        unbuildable = closed | {post for post in area if board.posts[post].terrain in card.unbuildable}
        if Effect.HALF_RATE in card.effects:
            found.slow |= area
        if Effect.NO_BUILDING in card.effects:
            unbuildable |= area
        if Effect.NO_MOVEMENT in card.effects:
            closed |= area
        found.closed |= dict.fromkeys(closed, card)
        found.unbuildable |= dict.fromkeys(unbuildable, card)
        found.flooded |= dict.fromkeys(flooded_gaps(board, card), card)
        found.struck |= {city.name: card for city in struck_cities(board, card)}
    return found
