"""What a company's public moves show it to be doing. Its plans, and any private cash, play no part."""

from collections.abc import Iterator

from ufr_desktop.boards.model import ends
from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.planning.rivals import NEAR_WIN, turns_to_win
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon.plans.upkeep import good_of
from ufr_desktop.crayon.state import CrossingStage
from ufr_desktop.crayon.trains.cargo import payoff
from ufr_desktop.crayon.view import View

_AFLOAT = (CrossingStage.SAILING, CrossingStage.LANE)


def doings(view: View, company: int) -> list[str]:
    """A sentence for each thing that anyone at the table could see."""
    rival = view.table.companies[company]
    if rival.resigned or view.table.finished or not view.table.round:
        return []
    found = []
    for realm in rival.railways:
        where = f"In {realm.label}, its" if view.options.cross_over else "Its"
        found.append(f"{where} {rival.railways[realm].train.kind} {_train(view, company, realm)}.")
        found += _track(view, company, realm)
    found += _ship(view, company)
    if company not in view.table.qualified and (turns := turns_to_win(view, company)) <= NEAR_WIN:
        found.append(f"It could win in about {counted(max(round(turns), 1), 'turn')}.")
    return found


def _train(view: View, company: int, realm: Realm) -> str:
    railway, board = view.table.companies[company].railways[realm], view.boards[realm]
    train, mileage = railway.train, mileage_of(view, realm)
    if train.at is None:
        return "has not set out yet"
    near = list(mileage.index)[mileage.city_near(train.at)]
    where = "at sea" if train.aboard else f"in {near}" if train.at in board.city_at else f"near {near}"
    steps = mileage.from_post(train.at)
    deliveries = [
        (steps[mileage.index[demand.city]], -payoff(demand, load, realm), demand.load, demand.city)
        for card in railway.hand
        for demand in board.cards[card]
        for load in train.loads
        if good_of(view, load, realm) == demand.load
    ]
    if not deliveries:
        return f"is {where}, with no load that its cards ask for"
    _, pays, good, city = min(deliveries)
    more = len({delivery[2] for delivery in deliveries}) - 1
    others = f", and {counted(more, 'more load')} that its cards ask for" if more else ""
    return f"is {where}, with {good} that {city} pays {realm.money(-pays)} for{others}"


def _track(view: View, company: int, realm: Realm) -> Iterator[str]:
    board, track = view.boards[realm], view.table.lands[realm].track
    own = [pair for pair, owner in track.items() if owner == company]
    below = sum(board.posts[ends(pair)[0]].underground for pair in own)
    if own:
        others = [list(track.values()).count(other) for other in view.active if other != company]
        longest = ", the most of anyone" if others and len(own) > max(others) else ""
        dug = f"; {below} underground" if below else ""
        yield f"It has {counted(len(own), 'section')} of track there{longest}{dug}."


def _ship(view: View, company: int) -> Iterator[str]:
    if crossing := view.table.companies[company].crossing:
        load = f" with {crossing.load.good}" if crossing.load else ""
        if crossing.stage in _AFLOAT:
            yield f"Its ship is sailing to {crossing.bound_for.label}{load}."
        elif crossing.lies_in is crossing.origin:
            yield f"Its ship is about to leave for {crossing.bound_for.label}{load}."
        else:
            yield f"Its ship has landed in {crossing.bound_for.label}{load}."
