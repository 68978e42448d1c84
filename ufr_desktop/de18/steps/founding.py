"""Auctioning and founding a new company (DE-25 to DE-29)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import counted, listed
from ufr_desktop.de18 import network, prices, shares
from ufr_desktop.de18.actions import Action, ChooseSize, Pass, PayWith, PlaceStation
from ufr_desktop.de18.board import place_name
from ufr_desktop.de18.components import CHARTERS, PRIVATES, STATION_PRICE, STATIONS_AT_START, money
from ufr_desktop.de18.score import face_value
from ufr_desktop.de18.state import Company, Question, State, Step
from ufr_desktop.de18.steps.bidding import Bidding, lot_name
from ufr_desktop.de18.steps.stage import Choice, Stage, passing
from ufr_desktop.de18.table import Table, without

LOWEST_BID = 100
HIGHEST_BID = 400


def free_charters(state: State) -> list[str]:
    return [charter for charter in CHARTERS if charter not in state.companies]


def starting_cell(bid: int) -> int:
    """DE-27"""
    return prices.round_down(bid // 2)


def buy_due_stations(table: Table, buyer: str) -> None:
    """DE-29: all at once, as soon as the company has the cash."""
    company = table.state.companies[buyer]
    count, cost = company.stations_due, company.stations_due * STATION_PRICE
    if count and company.cash >= cost:
        table.change(buyer, cash=company.cash - cost, spare=company.spare + count, stations_due=0)
        text = f"buys {counted(count, 'station')} for ${cost}"
        table.say("stations_bought", buyer, text, count=count, amount=cost)


def _sets(privates: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    return (some for count in range(len(privates) + 1) for some in combinations(privates, count))


def _payable(state: State, seat: int, bids: Sequence[int]) -> list[int]:
    """DE-25: a company gives no change for a private."""
    player = state.players[seat]
    faces = {face_value(some) for some in _sets(player.privates)}
    return [bid for bid in bids if any(face <= bid <= face + player.cash for face in faces)]


class CompanyBid(Bidding):
    step, rule = Step.COMPANY_BID, "DE-25"

    def ceiling(self, state: State, seat: int) -> int:
        player = state.players[seat]
        return (
            0 if shares.at_limit(state, seat) else min(HIGHEST_BID, player.cash + face_value(player.privates))
        )

    def opening(self, state: State, lot: str) -> int:
        return LOWEST_BID

    def why_not_bid(self, state: State, seat: int, lot: str, price: int) -> Refusal | None:
        if shares.at_limit(state, seat):
            return Refusal("DE-20", f"{state.name(seat)} has reached the certificate limit.")
        refusal = super().why_not_bid(state, seat, lot, price)
        if not refusal and not _payable(state, seat, [price]):
            return Refusal("DE-25", f"{state.name(seat)} cannot pay exactly ${price} in cash and privates.")
        return refusal

    def bids(self, state: State, seat: int, lot: str) -> Sequence[int]:
        return _payable(state, seat, super().bids(state, seat, lot))

    def close(self, table: Table) -> None:
        """DE-27"""
        state, auction = table.state, table.state.auction
        seat, charter, bid = auction.bidders[0], auction.lot, auction.price
        held = shares.with_shares((0,) * len(state.players), seat, 2)
        home = (auction.home,) if auction.home else ()
        company = Company(charter, seat, bid, starting_cell(bid), 2, held, stations=home, spare=1 - len(home))
        table.go(Step.SIZE, acting=charter, companies={**state.companies, charter: company})
        prices.put(table, charter, company.cell)
        table.pay_player(seat, -bid)
        text = f"founds {charter} for ${bid}, at ${company.price} a share"
        table.say("founded", seat, text, company=charter, amount=bid, price=company.price)


class Home(Stage):
    """DE-26. Like 18xx.games, an auction that nobody else can enter is decided even before this."""

    step, rule, asks = Step.HOME, "DE-26", "place its home station"

    def outstanding(self, state: State) -> Question | None:
        if state.auction.lot and not state.auction.home:
            return Question(self.step, state.turns.seat, state.auction.lot)
        return None

    def act(self, table: Table, action: Action) -> None:
        if not isinstance(action, PlaceStation):
            return super().act(table, action)
        charter, stop = table.state.auction.lot, action.stop
        if stop not in network.free_cities(table.state):
            raise Refusal(self.rule, f"There is no free city space there in {place_name(stop.hex)}.")
        table.amend("auction", home=stop)
        if charter in table.state.companies:
            table.change(charter, stations=(stop,), spare=table.state.companies[charter].spare - 1)
        return table.say("station", charter, f"makes its home in {place_name(stop.hex)}", stop=list(stop))

    def choices(self, state: State) -> Iterator[Choice]:
        for stop in network.free_cities(state):
            yield Choice(PlaceStation(stop), f"Start in {place_name(stop.hex)}")


class Size(Stage):
    step, rule = Step.SIZE, "DE-27"

    def advance(self, table: Table) -> Question | None:
        first, *others = table.state.era.sizes
        if others:
            return Question(self.step, table.state.company.president)
        self.act(table, ChooseSize(first))
        return None

    def act(self, table: Table, action: Action) -> None:
        if not isinstance(action, ChooseSize):
            return super().act(table, action)
        state, size = table.state, action.size
        if size not in state.era.sizes:
            sizes = listed(map(str, state.era.sizes), "or")
            raise Refusal("DE-60", f"In phase {state.phase} a new company has {sizes} shares.")
        table.change(state.acting, size=size, stations_due=STATIONS_AT_START[size] - 1)
        table.say("size", state.acting, f"starts with {size} shares", size=size)
        return table.go(Step.PAY_WITH_PRIVATES)

    def choices(self, state: State) -> Iterator[Choice]:
        for size in state.era.sizes:
            yield Choice(ChooseSize(size), f"{size} shares", (STATIONS_AT_START[size] - 1) * STATION_PRICE)

    def task(self, state: State) -> str:
        return f"choose the size of {state.acting}"


def eligible_privates(state: State) -> list[str]:
    """DE-28"""
    company = state.company
    player = state.players[company.president]
    sets = [some for some in _sets(player.privates) if -player.cash <= face_value(some) <= company.cash]
    return [private for private in player.privates if any(private in some for some in sets)]


class PayWithPrivates(Stage):
    step, rule = Step.PAY_WITH_PRIVATES, "DE-28"

    def advance(self, table: Table) -> Question | None:
        if eligible_privates(table.state):
            return Question(self.step, table.state.company.president)
        self.act(table, Pass())
        return None

    def act(self, table: Table, action: Action) -> None:
        company = table.state.company
        player = table.state.players[company.president]
        match action:
            case Pass():
                if player.cash < 0:
                    raise Refusal(self.rule, f"{player.name} still owes {money(-player.cash)} of the bid.")
                buy_due_stations(table, company.id)
                table.go(Step.FOUNDED)
            case PayWith(private):
                self._hand_over(table, private)
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        for private in eligible_privates(state):
            yield Choice(PayWith(private), f"Pay with {lot_name(private)}", -PRIVATES[private].face)
        if state.players[state.company.president].cash >= 0:
            yield passing("Done")

    def task(self, state: State) -> str:
        return f"pay for {state.acting} with privates"

    def _hand_over(self, table: Table, private: str) -> None:
        company, seat = table.state.company, table.state.company.president
        player = table.state.players[seat]
        if private not in player.privates:
            raise Refusal(self.rule, f"{player.name} does not hold {lot_name(private)}.")
        if private not in eligible_privates(table.state):
            raise Refusal(self.rule, f"The bid for {company.id} cannot be made up with {lot_name(private)}.")
        face = PRIVATES[private].face
        table.change_player(seat, cash=player.cash + face, privates=without(player.privates, private))
        spare = company.spare + 1 if private == "TS" else company.spare  # DE-7
        table.change(company.id, cash=company.cash - face, privates=(*company.privates, private), spare=spare)
        text = f"hands {lot_name(private)} to {company.id} for ${face}"
        table.say("private_paid", seat, text, company=company.id, private=private, amount=face)
