"""What is amiss with a board's event cards: places that it lacks, or too many cards for its deck."""

from collections.abc import Iterator
from pathlib import Path

from ufr_desktop.boards.model import Board, Terrain
from ufr_desktop.boards.packs.deck import DECK_FILE
from ufr_desktop.boards.packs.grid import REGIONS_FILE, TERRAIN_FILE
from ufr_desktop.boards.packs.pack import Pack, load_board
from ufr_desktop.boards.packs.parts.events import EVENTS_FILE
from ufr_desktop.boards.packs.parts.water import WATER_FILE
from ufr_desktop.boards.packs.problems import NameLookup, Problem, Problems, quoted
from ufr_desktop.boards.packs.schema import BOARD_FILE
from ufr_desktop.core.text import counted, folded, listed
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.cards.event_cards import Effect, EventCard
from ufr_desktop.mapmaking.event_dealing import events_due

# Each kind of place, with the file and the table that would hold it.
_WHERE: dict[str, tuple[str, tuple[str, ...]]] = {
    "city": (BOARD_FILE, ("cities",)),
    "region": (REGIONS_FILE, ()),
    "river": (WATER_FILE, ("rivers",)),
    "sea": (WATER_FILE, ("shores",)),
    "terrain": (TERRAIN_FILE, ()),
    "link": (BOARD_FILE, ("magic_links",)),
}
_UNDERGROUND, _RAINBOW = "Underground", "Rainbow Bridge"


def missed_events(pack: Pack, folder: Path | None = None) -> list[Problem]:
    """Warnings on a pack that loads: one for each likely misspelling, and one for the rest of each kind."""
    board, problems = load_board(pack, folder), Problems(pack.files, folder)
    for kind, present in _places(board).items():
        file, table = _WHERE[kind]
        cards = _cards_by_place(board, kind)
        on_board, on_cards = set(map(folded, present)), set(map(folded, cards))
        unnamed = NameLookup(kind, sorted(name for name in present if folded(name) not in on_cards))
        absent = []
        for place, numbers in cards.items():
            if folded(place) in on_board:
                continue
            which = f"card{'s' if len(numbers) > 1 else ''} {listed(map(str, numbers))}"
            if like := unnamed.nearest(place, 0.8):
                message = f"the {kind} {quoted(like)} is missed by event {which}, for {quoted(place)}"
                problems.add(file, (*table, like), message, warning=True)
            else:
                absent.append(f"{place} ({which})")
        if absent:
            message = f"events hit nothing where the board has no such {kind}: {', '.join(absent)}"
            problems.add(file, table, message, warning=True)
    for number, card in enumerate(event_cards(board).values(), 1):
        if names_no_place(card):
            message = f"{card.title} names no place, so it hits nothing"
            problems.add(EVENTS_FILE, ("events", str(number)), message, warning=True)
    if message := out_of_proportion(board):
        advice = "`ufr boards events` deals it events that fit"
        problems.add(DECK_FILE, 0, f"{message}; {advice}", warning=True)
    if board.events is None and EVENTS_FILE in pack.files:
        message = f"this file is not read unless {BOARD_FILE} says format = 2"
        problems.add(EVENTS_FILE, 0, message, warning=True)
    elif board.events is not None and EVENTS_FILE not in pack.files:
        problems.add(EVENTS_FILE, 0, "the file is missing, so the board has no events", warning=True)
    return problems.found


def out_of_proportion(board: Board) -> str:
    """In words, if the deck has over twice the printed share of events."""
    count, due = len(event_cards(board)), events_due(board.realm, len(board.cards))
    if not board.cards or count <= 2 * max(due, 1):
        return ""
    return (
        f"{count} events are many for {counted(len(board.cards), 'demand card')}, where {due} would be usual"
    )


def lacking_places(board: Board) -> dict[int, list[str]]:
    """By event card, each place that it names and the board lacks, as in "river called Rhein"."""
    present = {kind: set(map(folded, names)) for kind, names in _places(board).items()}
    return {
        number: lacking
        for number, card in event_cards(board).items()
        if (
            lacking := [
                _in_words(*place) for place in _named_by(card) if folded(place[1]) not in present[place[0]]
            ]
        )
    }


def _in_words(kind: str, place: str) -> str:
    return place if kind in ("terrain", "link") else f"{kind} called {place}"


def names_no_place(card: EventCard) -> bool:
    asks_for_one = card.area is not None or not card.effects
    return asks_for_one and not any(_named_by(card))


def _places(board: Board) -> dict[str, set[str]]:
    return {
        "city": set(board.cities),
        "region": {post.region for post in board.posts if post.region and not post.underground},
        "river": {river for gap in board.gaps.values() for river in gap.rivers},
        "sea": {sea for post in board.posts for sea in post.seas},
        "terrain": {str(post.terrain) for post in board.posts}
        | {_UNDERGROUND for post in board.posts if post.underground},
        "link": {_RAINBOW for link in board.magic_links if link.rainbow},
    }


def _cards_by_place(board: Board, kind: str) -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for card in event_cards(board).values():
        for place in (place for its_kind, place in _named_by(card) if its_kind == kind):
            numbers.setdefault(place, []).append(card.number)
    return numbers


def _named_by(card: EventCard) -> Iterator[tuple[str, str]]:
    yield from (("river", river) for river in card.floods)
    if area := card.area:
        yield from (("city", city) for city in area.cities)
        yield from (("region", region) for region in area.regions)
        yield from (("sea", sea) for sea in area.seas)
        if area.terrain:
            yield "terrain", str(area.terrain)
        if area.underground:
            yield "terrain", _UNDERGROUND
    if card.closed_everywhere:
        yield "terrain", str(card.closed_everywhere)
    if Effect.JUNGLE_RAID in card.effects:
        yield "terrain", str(Terrain.JUNGLE)
    if Effect.RAINBOW in card.effects:
        yield "link", _RAINBOW
