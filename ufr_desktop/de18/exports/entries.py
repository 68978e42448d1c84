"""Turning our actions into entries of the site's log."""

from collections.abc import Sequence
from itertools import pairwise

from ufr_desktop.core.events import Event
from ufr_desktop.de18 import actions
from ufr_desktop.de18.actions import Action
from ufr_desktop.de18.components import PRIVATES
from ufr_desktop.de18.exports.certificates import PRESIDENTS, Certificates, Holder
from ufr_desktop.de18.exports.pieces import MapPieces
from ufr_desktop.de18.map.routes import Earning, check_routes
from ufr_desktop.de18.state import De18State
from ufr_desktop.de18.steps.operating.buy_trains import owner_of
from ufr_desktop.de18.steps.step_rules import asked
from ufr_desktop.de18.trains import type_of

Entry = dict[str, object]
_PLAIN: dict[type, str] = {
    actions.Pass: "pass",
    actions.Convert: "convert",
    actions.GoBankrupt: "bankrupt",
    actions.EndGame: "end_game",
}


def player_id(seat: int) -> int:
    return seat + 1


class EntryWriter:
    def __init__(self, players: tuple[str, ...]) -> None:
        self._certificates = Certificates(players)
        self._map = MapPieces()

    def entry(self, state: De18State, action: Action) -> Entry:
        """For a legal action, which `follow` must then be told the outcome of."""
        question = asked(state)
        by = _by(question.company or player_id(question.player))
        return {"type": "", **by, **self._fields(state, action)}

    def follow(self, events: Sequence[Event], after: De18State) -> None:
        self._certificates.follow(events)
        self._map.follow(events, after)

    def _fields(self, state: De18State, action: Action) -> Entry:
        seat, company = asked(state).player, asked(state).company
        match action:
            case actions.OpenAuction(lot, price):
                return _bid(lot, price)
            case actions.Bid(price):
                return _bid(state.auction.lot, price)
            case actions.ChooseSize(size):
                return {"type": "choose", "choice": size}
            case actions.PayWith(private):
                return {"type": "assign", "target": private, "target_type": "company"}
            case actions.Offer():
                return {"type": "assign", "target": state.acting, "target_type": "corporation"}
            case actions.PlaceBridge(at):
                return {"type": "assign", **_by("UBC"), "target": at, "target_type": "hex"}
            case actions.BuyShare(name, source):
                return self._purchase(state, name, 1, source, seat)
            case actions.BuyBack(name, count):
                return _by(name) | self._purchase(state, name, count, "market", "treasury")
            case actions.SellShares(name, count):
                numbers = self._certificates.singles(name, seat)[:count]
                short = count - len(numbers)
                numbers += [PRESIDENTS] if short else []
                self._certificates.sell(name, numbers, seat, keeps_half=short == 1)
                return {"type": "sell_shares", **_shares(state, name, numbers, count)}
            case actions.TakeLoan(name):  # the site wants a loan's number, but takes no notice of which
                return {"type": "take_loan", **_by(name), "loan": 0}
            case actions.RepayLoan(name):
                return {"type": "payoff_loan", **_by(name), "loan": 0}
            case actions.LayTile(at, tile, rotation, mine):
                laid = {"hex": at, "tile": self._map.next_copy(tile), "rotation": rotation}
                return {"type": "lay_tile", **_by(mine or company), **laid}
            case actions.PlaceStation(stop):
                place = {"city": self._map.city(stop), "slot": self._map.space(stop)}
                return {"type": "place_token", **place, "tokener": company}
            case actions.LiftStation(stop):
                place = {"city": self._map.city(stop), "slot": self._map.space(stop, company)}
                return {"type": "remove_token", **place}
            case actions.Run(routes):
                run = [_route(earning) for earning in check_routes(state, state.company, routes)]
                return {"type": "run_routes", "routes": run, "extra_revenue": 0, "subsidy": 0}
            case actions.Dividend(kind):
                return {"type": "dividend", "kind": kind}
            case actions.BuyTrain(train, price):
                variant = {} if owner_of(state, train) else {"variant": type_of(train)}
                return {"type": "buy_train", "train": train, "price": price, **variant}
            case actions.Discard(train):
                return {"type": "discard_train", "train": train}
            case actions.Merge(name) | actions.NameBuyer(name):
                return {"type": "merge", "corporation": name}
        return {"type": _PLAIN[type(action)]}

    def _purchase(self, state: De18State, company: str, count: int, source: Holder, buyer: Holder) -> Entry:
        numbers = self._certificates.singles(company, source)[:count]
        self._certificates.move(company, numbers, source, buyer)
        return {"type": "buy_shares", **_shares(state, company, numbers, count)}


def _by(entity: int | str) -> Entry:
    """The site calls a private a company, and a company a corporation."""
    kind = "player" if isinstance(entity, int) else "company" if entity in PRIVATES else "corporation"
    return {"entity": entity, "entity_type": kind}


def _bid(lot: str, price: int) -> Entry:
    return {"type": "bid", "company" if lot in PRIVATES else "corporation": lot, "price": price}


def _shares(state: De18State, company: str, numbers: list[int], count: int) -> Entry:
    percent = 100 * count // state.companies[company].size
    return {"shares": [f"{company}_{number}" for number in numbers], "percent": percent}


def _route(earning: Earning) -> Entry:
    line, stops = earning.route.hexes, [stop.hex for stop in earning.stops]
    return {
        "train": earning.route.train,
        "connections": [list(line[first : last + 1]) for first, last in pairwise(map(line.index, stops))],
        "hexes": stops,
        "revenue": earning.revenue,
        "revenue_str": "-".join(stops),
        "nodes": [f"{stop.hex}-{stop.city}" for stop in earning.stops],
    }
