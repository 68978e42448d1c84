"""Everything that is wrong with a design, in the player's words and with its place on the map."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.boards.model import Board, Demand
from ufr_desktop.boards.packs import deck
from ufr_desktop.boards.packs.problems import NameLookup, Problem
from ufr_desktop.boards.packs.schema import SKETCH_FILE
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.text import listed
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.mapmaking import dealing
from ufr_desktop.mapmaking.checking import check_board
from ufr_desktop.mapmaking.costs import Costs
from ufr_desktop.mapmaking.editing.design import Thing, ThingKind
from ufr_desktop.mapmaking.editing.opening import unfinished_board
from ufr_desktop.mapmaking.event_places import lacking_places, names_no_place, out_of_proportion

_THINGS = {"cities": ThingKind.CITY, "ports": ThingKind.PORT, "tunnels": ThingKind.TUNNEL}
_PLAIN_WORDS = {  # the checker speaks to those who write the files
    r" at -?\d+,-?\d+": "",
    r" \(~\)": "",
    "with sells_spells": "that sells spells",
    "with exchange": "that exchanges money",
    "sea point next": "open sea next",
}
_TAGS = {
    "is unreachable": "Cut off",
    "cannot be joined": "Cut off",
    "room for only": "Too narrow a way in",
    "no open sea": "Not by the sea",
    "no way by sea": "No way to a corner",
    "no ferry": "No ferry",
}


class Subject(StrEnum):
    MAP = "map"
    GOODS = "goods"
    CARDS = "cards"
    EVENTS = "events"


class Finding(Struct, frozen=True):
    text: str
    warning: bool = False  # the board can be played all the same
    subject: Subject = Subject.MAP
    thing: Thing | None = None
    number: int | None = None  # of a card, or an event's place in its list

    @property
    def tag(self) -> str:
        """A few words for the map."""
        return next((tag for words, tag in _TAGS.items() if words in self.text), "See the list")


class Review(Struct, frozen=True):
    findings: tuple[Finding, ...] = ()  # those that stop a game first
    fair: dict[tuple[str, str], int] = {}  # the suggested payoff, by load and city

    @property
    def playable(self) -> bool:
        return all(finding.warning for finding in self.findings)


def review(files: dict[str, str]) -> Review:
    """Of a pack's text. It is slow, and so meant for another process."""
    board = unfinished_board(files)
    recipe = _recipe(board, files)
    fair = {pair: dealing.fair_payoff(recipe, cost) for pair, cost in Costs(board).hauls().items()}
    counted_only = dataclasses.replace(board, cards=dict.fromkeys(board.cards, ()))
    findings = [
        *([] if board.graph else [Finding("There is no land yet. Paint some with the Land brush.")]),
        *map(_in_plain_words, check_board(counted_only, files)),
        *_twin_goods(board),
        *_card_findings(board),
        *_event_findings(board),
    ]
    return Review(tuple(sorted(findings, key=lambda finding: finding.warning)), fair)


def _recipe(board: Board, files: Mapping[str, str]) -> dealing.Recipe:
    try:
        return dealing.read_recipe(board.realm, files.get(SKETCH_FILE, ""))
    except BadInput:  # the editor does not use the sketch, so its faults are left to `draft`
        return dealing.RECIPES[board.realm]


def dealt_deck(files: dict[str, str], cards: int, seed: int) -> deck.Cards | None:
    """None if the board has too few cities or goods for a card."""
    board = unfinished_board(files)
    try:
        return dealing.deal(board, replace(_recipe(board, files), cards=cards, seed=seed))
    except BadInput:
        return None


def _in_plain_words(problem: Problem) -> Finding:
    text = problem.message
    for jargon, plain in _PLAIN_WORDS.items():
        text = re.sub(jargon, plain, text)
    table, name = (*problem.about, "", "")[:2]
    if not text.startswith(name or "\0"):
        text = text[0].upper() + text[1:]
    subject = (
        Subject.CARDS
        if problem.file == deck.DECK_FILE
        else Subject.GOODS
        if table == "goods"
        else Subject.MAP
    )
    return Finding(
        f"{text}.",
        problem.warning,
        subject,
        Thing(_THINGS[table], name) if name and table in _THINGS else None,
    )


def demand_fault(
    demand: Demand,
    supplies: Mapping[str, tuple[str, ...]],
    goods: Mapping[str, object],
    fair: Mapping[tuple[str, str], int] | None,
) -> str:
    """Why a demand can never be filled, or nothing. `supplies` has each city's goods."""
    for kind, name, known in (("city", demand.city, supplies), ("good", demand.load, goods)):
        if name not in known:
            meant = NameLookup(kind, known).nearest(name, 0.75)
            return f"there is no {kind} called {name}" + (f" (is it {meant}?)" if meant else "")
    if fair is not None and (demand.load, demand.city) not in fair:
        return f"no track can bring {demand.load} to {demand.city}"
    return ""


def _card_findings(board: Board) -> Iterator[Finding]:
    """One for each cause, with all the cards that it breaks. A cut-off city is reported as such."""
    supplies = {name: city.goods for name, city in board.cities.items()}
    broken: dict[tuple[str, bool], list[int]] = {}
    for number, card in board.cards.items():
        for demand in card:
            if fault := demand_fault(demand, supplies, board.goods, None):
                broken.setdefault((fault, False), []).append(number)
            elif demand.load in supplies[demand.city]:
                broken.setdefault(
                    (f"{demand.city} asks for {demand.load}, which it supplies", True), []
                ).append(number)
    for (fault, warning), numbers in broken.items():
        named = [str(number) for number in dict.fromkeys(numbers)]
        which = listed([*named[:8], f"{len(named) - 8} more"] if len(named) > 9 else named)
        yield Finding(
            f"Card{'s' if len(named) > 1 else ''} {which}: {fault}.", warning, Subject.CARDS, None, numbers[0]
        )


def _twin_goods(board: Board) -> Iterator[Finding]:
    """UFR-12: the other realm knows a good by its symbol alone."""
    by_symbol: dict[str, list[str]] = {}
    for name, good in board.goods.items():
        by_symbol.setdefault(good.symbol, []).append(name)
    for names in (names for names in by_symbol.values() if len(names) > 1):
        text = f"{listed(names)} have the same icon, so the other realm cannot tell them apart."
        yield Finding(text, True, Subject.GOODS)


def _event_findings(board: Board) -> Iterator[Finding]:
    lacking = lacking_places(board)
    for place, card in enumerate(event_cards(board).values()):
        if names_no_place(card):
            yield Finding(
                f"The event {card.title} names no place, so it hits nothing.",
                True,
                Subject.EVENTS,
                None,
                place,
            )
        elif card.number in lacking:
            missing = listed(lacking[card.number], "and no")
            yield Finding(
                f"The event {card.title} misses: there is no {missing}.", True, Subject.EVENTS, None, place
            )
    if message := out_of_proportion(board):
        yield Finding(f"{message}.", True, Subject.EVENTS)
