"""Turning the site's actions into ours. The site names certificates and tile copies; our rules do not."""

from typing import TypeVar, cast

from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.de18 import actions
from ufr_desktop.de18.actions import Action, Source
from ufr_desktop.de18.components import CHARTERS, PRIVATES
from ufr_desktop.de18.exports.certificates import PRESIDENTS, Certificates
from ufr_desktop.de18.exports.reading import Export, LogEntry, RecordedRoute
from ufr_desktop.de18.map.board import HEXES
from ufr_desktop.de18.market import shares
from ufr_desktop.de18.queries import governing_rule, prompt
from ufr_desktop.de18.state import De18Company, De18State, Route, Step, Stop
from ufr_desktop.de18.steps.step_rules import asked

T = TypeVar("T")


class Translator:
    def __init__(self, export: Export) -> None:
        self._seats = export.seats
        self.certificates = Certificates(export.setup.players)
        self._copies: dict[str, str] = {}  # the tile id on each hex

    def action(self, state: De18State, entry: LogEntry) -> Action:
        """Raises `BadInput` if the entry is malformed, and `Refusal` if it is out of turn."""
        if entry.type == "end_game":
            return actions.EndGame()
        entity = str(_given(entry.entity, "entity"))
        if entry.entity_type not in (None, "player", "corporation", "company"):
            raise BadInput(f"its `entity_type` is `{entry.entity_type}`, not player, corporation or company")
        by_player = entry.entity_type == "player" or (entry.entity_type is None and entity in self._seats)
        self._check_turn(state, entry, entity, by_player)
        return self._player_action(state, entry) if by_player else self._company_action(state, entry, entity)

    def _check_turn(self, state: De18State, entry: LogEntry, entity: str, by_player: bool) -> None:
        question = asked(state)
        if by_player:
            if entity not in self._seats:
                raise BadInput(f"no player has the id {entity}")
            name, right = state.name(self._seats[entity]), self._seats[entity] == question.player
            right = right and not question.company
        elif entity in PRIVATES:
            owner = state.companies.get(question.company)
            name, right = entity, owner is not None and entity in owner.privates
        elif entity in CHARTERS:
            in_stock_turn = question.kind is Step.STOCK and entry.type != "pass"
            name, right = entity, in_stock_turn or entity in (question.company, state.turns.company)
        else:
            raise BadInput(f"there is no player, company or private called {entity}")
        if not right:
            raise Refusal(governing_rule(state), f"It is not the turn of {name}. {prompt(state)}")

    def _player_action(self, state: De18State, entry: LogEntry) -> Action:
        match entry.type:
            case "pass":
                return actions.Pass()
            case "bid":
                lot, price = (
                    _given(entry.company or entry.corporation, "corporation"),
                    _given(entry.price, "price"),
                )
                if not state.auction.lot:
                    return actions.OpenAuction(lot, price)
                if lot != state.auction.lot:
                    raise Refusal(
                        governing_rule(state), f"The auction is for {state.auction.lot}, not {lot}."
                    )
                return actions.Bid(price)
            case "choose":
                return actions.ChooseSize(_number(str(_given(entry.choice, "choice")), "size"))
            case "assign":
                target = _given(entry.target, "target")
                if target in PRIVATES:
                    return actions.PayWith(target)
                if target != state.acting:
                    raise Refusal("DE-73", f"{target} is not the company that has come up. {prompt(state)}")
                return actions.Offer()
            case "buy_shares":
                company, (number, *more) = _certificates(state, entry)
                if more or number == PRESIDENTS:
                    raise Refusal("DE-23", "A player buys one share at a time.")
                in_treasury = self.certificates.holder(company.id, number) == "treasury"
                source: Source = "treasury" if in_treasury else "market"
                self.certificates.move(company.id, [number], source, asked(state).player)
                return actions.BuyShare(company.id, source)
            case "sell_shares":
                return self._sale(state, entry)
            case "merge":
                return actions.NameBuyer(_given(entry.corporation, "corporation"))
            case "bankrupt":
                return actions.GoBankrupt()
        raise BadInput("a player has no such action in 18DE")

    def _company_action(self, state: De18State, entry: LogEntry, entity: str) -> Action:
        match entry.type:
            case "pass":
                return actions.Pass()
            case "place_token":
                return actions.PlaceStation(self._stop(_given(entry.city, "city")))
            case "remove_token":
                return actions.LiftStation(self._stop(_given(entry.city, "city")))
            case "assign" if entity == "UBC":
                return actions.PlaceBridge(_given(entry.target, "target"))
            case "buy_shares":
                company, numbers = _certificates(state, entry)
                if company.id != entity or PRESIDENTS in numbers:
                    raise Refusal("DE-31", "A company buys only its own shares, from the market.")
                self.certificates.move(entity, numbers, "market", "treasury")
                return actions.BuyBack(entity, len(numbers))
            case "take_loan":
                return actions.TakeLoan(entity)
            case "payoff_loan":
                return actions.RepayLoan(entity)
            case "lay_tile":
                at, copy = _given(entry.hex, "hex"), _given(entry.tile, "tile")
                self._copies.pop(at, None)
                self._copies[at] = copy
                mine = entity if entity in PRIVATES else ""
                return actions.LayTile(at, copy.partition("-")[0], _given(entry.rotation, "rotation"), mine)
            case "run_routes":
                return actions.Run(tuple(map(_route, _given(entry.routes, "routes"))))
            case "dividend":
                return actions.Dividend(cast(actions.Payout, _given(entry.kind, "kind")))
            case "buy_train":
                return actions.BuyTrain(_given(entry.train, "train"), _given(entry.price, "price"))
            case "discard_train":
                return actions.Discard(_given(entry.train, "train"))
            case "convert":
                return actions.Convert()
            case "merge":
                return actions.Merge(_given(entry.corporation, "corporation"))
        raise BadInput("a company has no such action in 18DE")

    def _sale(self, state: De18State, entry: LogEntry) -> Action:
        company, numbers = _certificates(state, entry)
        listed = len(numbers) + 1 if PRESIDENTS in numbers else len(numbers)
        hundredths = 100 * listed if entry.percent is None else entry.percent * company.size
        if hundredths not in (100 * listed, 100 * len(numbers)):  # half of a president's certificate may stay
            raise BadInput(f"its `shares` do not make {entry.percent}% of {company.id}")
        count = hundredths // 100
        self.certificates.sell(company.id, numbers, asked(state).player, keeps_half=count < listed)
        return actions.SellShares(company.id, count)

    def _stop(self, city: str) -> Stop:
        copy, _, number = city.rpartition("-")
        printed = copy.partition("-")[0]
        hexes = [printed] if printed in HEXES else [at for at, laid in self._copies.items() if laid == copy]
        if not hexes:
            raise BadInput(f"city {city} is not on the map")
        return Stop(hexes[-1], _number(number, "city number"))


def _given(value: T | None, field: str) -> T:
    if value is None:
        raise BadInput(f"it has no `{field}`")
    return value


def _number(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 9):
        raise BadInput(f"`{text}` is not a {what}")
    return int(text)


def _certificates(state: De18State, entry: LogEntry) -> tuple[De18Company, list[int]]:
    parts = [certificate.rpartition("_") for certificate in _given(entry.shares or None, "shares")]
    company = shares.in_play(state, parts[0][0])
    numbers = [_number(number, "certificate number") for _, _, number in parts]
    if any(name != company.id for name, _, _ in parts) or len(set(numbers)) < len(numbers):
        raise BadInput("its `shares` must be different certificates of one company")
    if max(numbers) > company.size - 2:
        raise BadInput(f"{company.id} has no certificate number {max(numbers)}")
    return company, numbers


def _route(recorded: RecordedRoute) -> Route:
    """Join the legs, each of which may be written in either direction."""
    legs = recorded.connections
    if not legs or any(len(leg) < 2 for leg in legs):
        raise Refusal("DE-54", "A route runs from one city or off-board area to another.")
    line = legs[0][::-1] if legs[1:] and legs[0][-1] not in (legs[1][0], legs[1][-1]) else list(legs[0])
    for leg in legs[1:]:
        if line[-1] not in (leg[0], leg[-1]):
            raise Refusal("DE-54", f"The legs of the route of train {recorded.train} do not join up.")
        line += leg[1:] if leg[0] == line[-1] else leg[-2::-1]
    return Route(recorded.train, tuple(line))
