"""What a lesson can ask about the learner in a game of 18DE."""

from collections.abc import Iterable, Sequence

from ufr_desktop.assist.lessons.model import LEARNER
from ufr_desktop.core.events import Event
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import LayTile
from ufr_desktop.de18.events import AuctionOpened, DividendDeclared
from ufr_desktop.de18.map.network import has_route
from ufr_desktop.de18.state import De18State


def own_companies(state: De18State) -> list[str]:
    return [company.id for company in state.companies.values() if company.president == LEARNER]


def gives_route(state: De18State, lay: LayTile) -> bool:
    after = queries.check(state, lay)
    return isinstance(after, De18State) and has_route(after, after.companies[state.acting])


def hex_to_lay(state: De18State, lays: Iterable[LayTile]) -> str:
    """That of the first of those lays which leaves the company a route, or else of the first of all."""
    first = ""
    for lay in lays:
        if gives_route(state, lay):
            return lay.hex
        first = first or lay.hex
    return first


def knows(state: De18State, deeds: Sequence[tuple[int, Event]], verb: str, rest: str) -> bool:
    companies = [state.companies[company] for company in own_companies(state)]
    match verb:
        case "round":  # that one or a later one: "SR 1", "OR 1.2"
            kind, _, number = rest.partition(" ")
            turn, _, part = number.partition(".")
            now = state.round
            return _order(now.kind, now.turn, now.part) >= _order(kind, int(turn), int(part or 0))
        case "private":
            return bool(state.players[LEARNER].privates)
        case "president":
            return any(not company.liquidated for company in companies)
        case "route":
            return any(has_route(state, company) for company in companies)
        case "opened":  # the auction in hand
            openings = [event.lot for _, event in deeds if isinstance(event, AuctionOpened)]
            return openings[-1:] == [state.auction.lot]
        case "earned":
            return any(isinstance(event, DividendDeclared) and event.revenue > 0 for _, event in deeds)
        case "train":
            return any(company.trains for company in companies)
        case "laid":
            return len(state.operation.laid) >= int(rest)
    raise ValueError(f"A lesson of 18DE has no fact {verb!r}.")


def _order(kind: str, turn: int, part: int) -> tuple[int, int, int]:
    """DE-3."""
    return turn, part, ("Draft", "PA", "SR", "OR", "MR", "AR").index(kind)
