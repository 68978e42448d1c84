"""Auctioning and founding a new company (DE-25 to DE-29)."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import counted, listed
from ufr_desktop.de18.actions import Action, ChooseSize, Pass, PayWith, PlaceStation
from ufr_desktop.de18.components import CHARTERS, PRIVATES, STATION_PRICE, STATIONS_AT_START, money
from ufr_desktop.de18.events import CompanyFounded, PrivatePaidIn, SizeChosen, StationPlaced, StationsBought
from ufr_desktop.de18.map import network
from ufr_desktop.de18.map.board import place_name
from ufr_desktop.de18.market import prices, shares
from ufr_desktop.de18.score import face_value
from ufr_desktop.de18.state import De18Company, De18State, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder, without
from ufr_desktop.de18.steps.bidding import Bidding, lot_name
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, passing

LOWEST_BID = 100
HIGHEST_BID = 400


def free_charters(state: De18State) -> list[str]:
    return [charter for charter in CHARTERS if charter not in state.companies]


def starting_cell(bid: int) -> int:
    """DE-27"""
    return prices.round_down(bid // 2)


def buy_due_stations(builder: De18StateBuilder, buyer: str) -> None:
    """DE-29: all at once, as soon as the company has the cash."""
    company = builder.state.companies[buyer]
    count, cost = company.stations_due, company.stations_due * STATION_PRICE
    if count and company.cash >= cost:
        builder.change(buyer, cash=company.cash - cost, spare=company.spare + count, stations_due=0)
        text = f"buys {counted(count, 'station')} for ${cost}"
        builder.emit(StationsBought(count=count, amount=cost), buyer, text)


def _subsets(privates: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    return (some for count in range(len(privates) + 1) for some in combinations(privates, count))


def _payable(state: De18State, seat: int, bids: Sequence[int]) -> list[int]:
    """DE-25: a company gives no change for a private."""
    player = state.players[seat]
    faces = {face_value(some) for some in _subsets(player.privates)}
    return [bid for bid in bids if any(face <= bid <= face + player.cash for face in faces)]


class CompanyBid(Bidding):
    step, rule = Step.COMPANY_BID, "DE-25"

    def ceiling(self, state: De18State, seat: int) -> int:
        player = state.players[seat]
        return (
            0 if shares.at_limit(state, seat) else min(HIGHEST_BID, player.cash + face_value(player.privates))
        )

    def opening(self, state: De18State, lot: str) -> int:
        return LOWEST_BID

    def why_not_bid(self, state: De18State, seat: int, lot: str, price: int) -> Refusal | None:
        if shares.at_limit(state, seat):
            return Refusal("DE-20", f"{state.name(seat)} has reached the certificate limit.")
        refusal = super().why_not_bid(state, seat, lot, price)
        if not refusal and not _payable(state, seat, [price]):
            return Refusal("DE-25", f"{state.name(seat)} cannot pay exactly ${price} in cash and privates.")
        return refusal

    def bids(self, state: De18State, seat: int, lot: str) -> Sequence[int]:
        return _payable(state, seat, super().bids(state, seat, lot))

    def close(self, builder: De18StateBuilder) -> None:
        """DE-27"""
        state, auction = builder.state, builder.state.auction
        seat, charter, bid = auction.bidders[0], auction.lot, auction.price
        held = shares.with_shares((0,) * len(state.players), seat, 2)
        home = (auction.home,) if auction.home else ()
        company = De18Company(
            charter, seat, bid, starting_cell(bid), 2, held, stations=home, spare=1 - len(home)
        )
        builder.go(Step.SIZE, acting=charter, companies={**state.companies, charter: company})
        prices.put(builder, charter, company.cell)
        builder.pay_player(seat, -bid)
        text = f"founds {charter} for ${bid}, at ${company.price} a share"
        builder.emit(CompanyFounded(company=charter, amount=bid, price=company.price), seat, text)


class Home(StepRules):
    """DE-26. Like 18xx.games, an auction that nobody else can enter is decided even before this."""

    step, rule, asks = Step.HOME, "DE-26", "place its home station"

    def outstanding(self, state: De18State) -> Question | None:
        if state.auction.lot and not state.auction.home:
            return Question(self.step, state.turns.seat, state.auction.lot)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        if not isinstance(action, PlaceStation):
            return super().act(builder, action)
        charter, stop = builder.state.auction.lot, action.stop
        if stop not in network.free_cities(builder.state):
            raise Refusal(self.rule, f"There is no free city space there in {place_name(stop.hex)}.")
        builder.amend("auction", home=stop)
        if charter in builder.state.companies:
            builder.change(charter, stations=(stop,), spare=builder.state.companies[charter].spare - 1)
        return builder.emit(StationPlaced(stop), charter, f"makes its home in {place_name(stop.hex)}")

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for stop in network.free_cities(state):
            yield LegalChoice(PlaceStation(stop), f"Start in {place_name(stop.hex)}")


class Size(StepRules):
    step, rule = Step.SIZE, "DE-27"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        first, *others = builder.state.era.sizes
        if others:
            return Question(self.step, builder.state.company.president)
        self.act(builder, ChooseSize(first))
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        if not isinstance(action, ChooseSize):
            return super().act(builder, action)
        state, size = builder.state, action.size
        if size not in state.era.sizes:
            sizes = listed(map(str, state.era.sizes), "or")
            raise Refusal("DE-60", f"In phase {state.phase} a new company has {sizes} shares.")
        builder.change(state.acting, size=size, stations_due=STATIONS_AT_START[size] - 1)
        builder.emit(SizeChosen(size), state.acting, f"starts with {size} shares")
        return builder.go(Step.PAY_WITH_PRIVATES)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for size in state.era.sizes:
            yield LegalChoice(
                ChooseSize(size), f"{size} shares", (STATIONS_AT_START[size] - 1) * STATION_PRICE
            )

    def task(self, state: De18State) -> str:
        return f"choose the size of {state.acting}"


def eligible_privates(state: De18State) -> list[str]:
    """DE-28"""
    company = state.company
    player = state.players[company.president]
    sets = [some for some in _subsets(player.privates) if -player.cash <= face_value(some) <= company.cash]
    return [private for private in player.privates if any(private in some for some in sets)]


class PayWithPrivates(StepRules):
    step, rule = Step.PAY_WITH_PRIVATES, "DE-28"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        if eligible_privates(builder.state):
            return Question(self.step, builder.state.company.president)
        self.act(builder, Pass())
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        company = builder.state.company
        player = builder.state.players[company.president]
        match action:
            case Pass():
                if player.cash < 0:
                    raise Refusal(self.rule, f"{player.name} still owes {money(-player.cash)} of the bid.")
                buy_due_stations(builder, company.id)
                builder.go(Step.FOUNDED)
            case PayWith(private):
                self._hand_over(builder, private)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for private in eligible_privates(state):
            yield LegalChoice(PayWith(private), f"Pay with {lot_name(private)}", -PRIVATES[private].face)
        if state.players[state.company.president].cash >= 0:
            yield passing("Done")

    def task(self, state: De18State) -> str:
        return f"pay for {state.acting} with privates"

    def _hand_over(self, builder: De18StateBuilder, private: str) -> None:
        company, seat = builder.state.company, builder.state.company.president
        player = builder.state.players[seat]
        if private not in player.privates:
            raise Refusal(self.rule, f"{player.name} does not hold {lot_name(private)}.")
        if private not in eligible_privates(builder.state):
            raise Refusal(self.rule, f"The bid for {company.id} cannot be made up with {lot_name(private)}.")
        face = PRIVATES[private].face
        builder.change_player(seat, cash=player.cash + face, privates=without(player.privates, private))
        spare = company.spare + 1 if private == "TS" else company.spare  # DE-7
        builder.change(
            company.id, cash=company.cash - face, privates=(*company.privates, private), spare=spare
        )
        text = f"hands {lot_name(private)} to {company.id} for ${face}"
        builder.emit(PrivatePaidIn(company=company.id, private=private, amount=face), seat, text)
