"""Writes a game as 18xx.games would export it, following every certificate as that site does."""

from itertools import pairwise

from tests.de18.helpers import NAMES, RULES, route, stop
from ufr_desktop.core.events import facts_of, tag_of
from ufr_desktop.de18 import actions as ours
from ufr_desktop.de18.actions import (
    BuyTrain,
    Dividend,
    LayTile,
    OpenAuction,
    Pass,
    PlaceStation,
    Run,
    TakeLoan,
)
from ufr_desktop.de18.components import PRIVATES
from ufr_desktop.de18.map.routes import check_routes
from ufr_desktop.de18.state import De18Setup


class Site:
    def __init__(self, setup):
        self.state = RULES.start(setup).state
        self.log = []
        self.holders = {}  # company, to each holder's certificate numbers in order of arrival
        self._copies = {}

    def export(self):
        setup = self.state.setup
        return {
            "title": "18DE",
            "players": [{"id": 100 + seat, "name": name} for seat, name in enumerate(setup.players)],
            "settings": {"optional_rules": ["modern_trains"] if setup.modern_trains else []},
            "actions": [{"id": 2 * place, **entry} for place, entry in enumerate(self.log, 1)],
        }

    def play(self, *actions):
        for action in actions:
            question = self.state.question
            if question.kind.endswith("consent"):
                if action == ours.Pass():
                    self.log.pop()
            else:
                by_company = (
                    getattr(action, "company", "") if isinstance(action, ours.TakeLoan | ours.BuyBack) else ""
                )
                entity = by_company or question.company or 100 + question.player
                kind = "player" if isinstance(entity, int) else "corporation"
                self.log.append({"entity": entity, "entity_type": kind, **self._entry(action)})
            outcome = RULES.apply(self.state, action)
            for event in outcome.events:
                self._follow(event, outcome.state)
            self.state = outcome.state
        return self

    def _entry(self, action):
        state, seat = self.state, self.state.question.player
        match action:
            case ours.OpenAuction() | ours.Bid():
                lot = getattr(action, "lot", state.auction.lot)
                return {
                    "type": "bid",
                    "company" if lot in PRIVATES else "corporation": lot,
                    "price": action.price,
                }
            case ours.PlaceStation(stop) | ours.LiftStation(stop):
                city = f"{self._copies.get(stop.hex, f'{stop.hex}-0')}-{stop.city}"
                return {
                    "type": "place_token" if type(action) is ours.PlaceStation else "remove_token",
                    "city": city,
                }
            case ours.ChooseSize(size):
                return {"type": "choose", "choice": size}
            case ours.PayWith(private):
                return {"type": "assign", "target": private, "target_type": "company"}
            case ours.Offer():
                return {"type": "assign", "target": state.acting, "target_type": "corporation"}
            case ours.PlaceBridge(at):
                return {"type": "assign", "entity": "UBC", "entity_type": "company", "target": at}
            case ours.BuyShare(company, source):
                return self._move("buy_shares", company, source, seat, 1)
            case ours.BuyBack(company, count):
                return self._move("buy_shares", company, "market", "treasury", count)
            case ours.SellShares(company, count):
                return self._move("sell_shares", company, seat, "market", count)
            case ours.LayTile(at, tile, rotation, mine):
                self._copies[at] = f"{tile}-{len(self.log)}"
                by = {"entity": mine, "entity_type": "company"} if mine else {}
                return {"type": "lay_tile", "hex": at, "tile": self._copies[at], "rotation": rotation, **by}
            case ours.Run(routes):
                return {
                    "type": "run_routes",
                    "routes": list(map(_route, check_routes(state, state.company, routes))),
                }
            case ours.Dividend(kind):
                return {"type": "dividend", "kind": kind}
            case ours.BuyTrain(train, price):
                return {"type": "buy_train", "train": train, "price": price}
            case ours.Discard(train):
                return {"type": "discard_train", "train": train}
            case ours.Merge(company) | ours.NameBuyer(company):
                return {"type": "merge", "corporation": company}
        plain = {
            "TakeLoan": "take_loan",
            "RepayLoan": "payoff_loan",
            "GoBankrupt": "bankrupt",
            "EndGame": "end_game",
        }
        name = type(action).__name__
        return {"type": plain.get(name, name.lower())}

    def _move(self, type, company, source, target, count):
        holders = self.holders[company]
        numbers = [number for number in holders[source] if number][:count]
        if len(numbers) < count:
            numbers.append(0)
        holders[source] = [number for number in holders[source] if number not in numbers]
        holders.setdefault(target, []).extend(numbers)
        self._half_sold = source if 0 in numbers and len(numbers) == count else None
        percent = 100 * count // self.state.companies[company].size
        return {"type": type, "shares": [f"{company}_{number}" for number in numbers], "percent": percent}

    def _follow(self, event, after):
        facts, names = facts_of(event), after.setup.players
        if tag_of(event) == "founded":
            self.holders[facts["company"]] = {names.index(event.actor): [0], "treasury": [], "market": []}
        elif tag_of(event) in ("size", "converted"):
            first = 4 if tag_of(event) == "converted" and facts["size"] == 10 else 1
            self.holders[event.actor]["treasury"] += range(first, facts["size"] - 1)
        elif tag_of(event) == "merged":
            holders = self.holders[event.actor]
            if facts["size"] == 5:
                holders["treasury"] = [1, 2, 3]
            for holder, numbers in self.holders[facts["partner"]].items():
                if facts["size"] == 10:
                    holders.setdefault(holder, []).extend(
                        n for old in numbers for n in ([old + 5] if old else [4, 5])
                    )
                elif numbers and facts["payment"]:
                    holders[holder] = [holders["treasury"].pop(0)]
        elif tag_of(event) == "president":
            holders, new = self.holders[facts["company"]], names.index(event.actor)
            (old,) = [holder for holder, numbers in holders.items() if 0 in numbers]
            holders[old] = [number for number in holders[old] if number] + holders[new][:2]
            holders[new] = [*holders[new][2:], 0]
            if old == "market" and self._half_sold is not None:
                holders[self._half_sold].append(holders["market"].pop(0))
        elif tag_of(event) == "bankrupt":
            for holders in self.holders.values():
                holders["market"] += holders.pop(names.index(event.actor), [])


def _route(earning):
    """Every other leg is written backwards."""
    hexes = earning.route.hexes
    places = [hexes.index(stop.hex) for stop in earning.stops]
    legs = [list(hexes[first : last + 1]) for first, last in pairwise(places)]
    connections = [leg if number % 2 else leg[::-1] for number, leg in enumerate(legs)]
    return {"train": earning.route.train, "connections": connections, "revenue": earning.revenue}


def started(*homes):
    """Ann starts BD, and Bob BY if there is a second home. The first operating round is next."""
    site = Site(De18Setup(NAMES[:2], "online")).play(Pass(), Pass())
    for charter, home in zip(("BD", "BY"), homes, strict=False):
        site.play(OpenAuction(charter, 100), PlaceStation(stop(home)), Pass())
    return site.play(Pass(), Pass())


def pass_until(site, kind, round):
    while (site.state.question.kind, str(site.state.round)) != (kind, round):
        site.play(Run(()) if site.state.question.kind == "run" else Pass())
    return site


def first_run():
    site = started("J14").play(TakeLoan("BD"), LayTile("J14", "57", 0), Pass(), BuyTrain("2-0", 100))
    return pass_until(site, "run", "OR 1.2").play(Run((route("2-0", "J14 J16"),)), Dividend("payout"))
