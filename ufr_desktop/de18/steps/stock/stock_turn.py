"""A turn in a stock round, and the round's end (DE-21 to DE-24, DE-30 to DE-33, DE-109)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import counted
from ufr_desktop.de18.actions import (
    Action,
    BuyBack,
    BuyShare,
    OpenAuction,
    Pass,
    SellShares,
    Source,
    TakeLoan,
)
from ufr_desktop.de18.components import CHARTERS, LOAN
from ufr_desktop.de18.events import Passed, SharesBoughtBack
from ufr_desktop.de18.map import network
from ufr_desktop.de18.market import loans, prices, shares
from ufr_desktop.de18.state import Auction, De18Company, De18State, Question, Step, Turns
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.powers import close_private
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, passing, refuse
from ufr_desktop.de18.steps.stock import founding

_SOURCES: tuple[Source, ...] = ("treasury", "market")


def sale_choice(company: De18Company, count: int) -> LegalChoice:
    amount = count * company.price
    return LegalChoice(SellShares(company.id, count), f"Sell {count} {company.id} for ${amount}", -amount)


def purchase_choice(company: De18Company, source: Source) -> LegalChoice:
    text = f"Buy {company.id} from the {source} for ${company.price}"
    return LegalChoice(BuyShare(company.id, source), text, company.price)


def loan_choice(company: De18Company) -> LegalChoice:
    return LegalChoice(TakeLoan(company.id), f"Take a loan for {company.id}", -LOAN)


def _sales(state: De18State) -> Iterator[LegalChoice]:
    seat = state.turns.seat
    for company in state.in_price_order():
        for count in range(1, company.held[seat] + 1):
            if not shares.why_not_sell(state, seat, company, count):
                yield sale_choice(company, count)


def must_sell(state: De18State) -> bool:
    """DE-24"""
    over = shares.certificates(state, state.turns.seat) > shares.certificate_limit(state)
    return over and any(_sales(state))


def _why_not_buy(state: De18State, company: De18Company, source: Source) -> Refusal | None:
    seat = state.turns.seat
    if (seat, company.id) in state.turns.sold:
        return Refusal("DE-23", f"{state.name(seat)} has sold {company.id} in this stock round.")
    return shares.why_not_buy(state, seat, company, source)


def _why_not_act_for(state: De18State, company: De18Company) -> Refusal | None:
    turns = state.turns
    if company.president != turns.seat:
        return Refusal("DE-31", f"{state.name(turns.seat)} is not the president of {company.id}.")
    if state.setup.edition == "draft" and not company.sound:
        where = "liquidation" if company.liquidated else "the acquisition zone"
        return Refusal("DE-109", f"{company.id} is in {where}, so nobody may act for it in a stock round.")
    if turns.begun and turns.company != company.id:
        return Refusal("DE-21", "A turn is used either for the player or for one company.")
    return None


def _why_not_buy_back(company: De18Company, count: int) -> Refusal | None:
    if not company.sound:
        return Refusal("DE-31", f"{company.id} must be sound to buy its shares back.")
    if not 1 <= count <= company.market:
        return Refusal("DE-31", f"The market holds {counted(company.market, 'share')} of {company.id}.")
    if company.cash < count * company.price:
        return Refusal("DE-31", f"That costs ${count * company.price}, and {company.id} has ${company.cash}.")
    return None


def _dealings(state: De18State) -> Iterator[LegalChoice]:
    """Everything but opening an auction and passing."""
    if not state.turns.company:
        yield from _sales(state)
        for company in state.in_price_order():
            yield from (purchase_choice(company, s) for s in _SOURCES if not _why_not_buy(state, company, s))
    for company in state.in_price_order():
        if not _why_not_act_for(state, company):
            if loans.room(state, company) and not state.turns.bought_back:
                yield loan_choice(company)
            for count in range(1, company.market + 1):
                if not _why_not_buy_back(company, count):
                    cost = count * company.price
                    yield LegalChoice(
                        BuyBack(company.id, count), f"Buy back {count} {company.id} for ${cost}", cost
                    )


class StockTurn(StepRules):
    step, rule = Step.STOCK, "DE-21"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state, turns = builder.state, builder.state.turns
        if len(turns.passed) >= len(state.clockwise(0)):
            _end_round(builder)
            return None
        may_bid = (
            not turns.company and founding.CompanyBid().ceiling(state, turns.seat) >= founding.LOWEST_BID
        )
        if may_bid or any(_dealings(state)):
            return Question(self.step, turns.seat)
        _end_turn(builder, "has nothing to do and passes")
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        state, seat = builder.state, builder.state.turns.seat
        if not isinstance(action, SellShares) and must_sell(state):
            raise Refusal("DE-24", f"{state.name(seat)} is over the certificate limit and must sell.")
        if state.turns.company and isinstance(action, SellShares | BuyShare | OpenAuction):
            raise Refusal("DE-21", f"This turn is being used for {state.turns.company}.")
        match action:
            case Pass():
                _end_turn(builder, "passes")
            case SellShares(name, count):
                company = shares.in_play(state, name)
                refuse(shares.why_not_sell(state, seat, company, count))
                shares.sell(builder, seat, company, count)
                builder.amend("turns", begun=True, sold=(*state.turns.sold, (seat, name)))
            case BuyShare(name, source):
                company = shares.in_play(state, name)
                refuse(_why_not_buy(state, company, source))
                shares.buy(builder, seat, company, source)
                founding.buy_due_stations(builder, name)
                _next_turn(builder)
            case OpenAuction(charter, price):
                if charter not in founding.free_charters(state):
                    raise Refusal("DE-26", f"{charter} is not a free charter.")
                if not network.free_cities(state):
                    raise Refusal("DE-26", "No city has a free space for a home station.")
                founding.CompanyBid().open(builder, seat, charter, price)
            case TakeLoan() | BuyBack():
                _act_for_company(builder, action)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        if must_sell(state):
            yield from _sales(state)
            return
        yield from _dealings(state)
        charters = founding.free_charters(state)
        if charters and not state.turns.company and network.free_cities(state):
            bids = founding.CompanyBid().bids(state, state.turns.seat, charters[0])
            for charter in charters if bids else ():
                yield LegalChoice(OpenAuction(charter, bids[0]), f"Start {charter}", bids[0], bids)
        yield passing("Done" if state.turns.begun else "Pass")

    def task(self, state: De18State) -> str:
        if state.turns.company:
            return f"finish acting for {state.turns.company}"
        return "sell down to the certificate limit" if must_sell(state) else "take a stock turn"


class Founded(StepRules):
    """DE-26: the round goes on with the player after the opener."""

    step, rule, waits = Step.FOUNDED, "DE-26", True

    def advance(self, builder: De18StateBuilder) -> None:
        builder.go(Step.STOCK, auction=Auction(), acting="")
        _next_turn(builder)


def _act_for_company(builder: De18StateBuilder, action: TakeLoan | BuyBack) -> None:
    """DE-31"""
    company = shares.in_play(builder.state, action.company)
    refuse(_why_not_act_for(builder.state, company))
    if isinstance(action, TakeLoan):
        if builder.state.turns.bought_back:
            raise Refusal("DE-31", "No loan may follow a purchase in the same turn.")
        loans.borrow(builder, company.id)
        founding.buy_due_stations(builder, company.id)
    else:
        refuse(_why_not_buy_back(company, action.count))
        cost = action.count * company.price
        builder.change(company.id, cash=company.cash - cost, market=company.market - action.count)
        text = f"buys back {counted(action.count, 'share')} for ${cost}"
        builder.emit(SharesBoughtBack(count=action.count, amount=cost), company.id, text)
    builder.amend("turns", begun=True, company=company.id, bought_back=isinstance(action, BuyBack))


def _next_turn(builder: De18StateBuilder) -> None:
    """The player has used this turn."""
    turns = builder.state.turns
    builder.set(turns=Turns(builder.state.after(turns.seat), last_to_act=turns.seat, sold=turns.sold))


def _end_turn(builder: De18StateBuilder, text: str) -> None:
    turns = builder.state.turns
    if turns.begun:
        _next_turn(builder)
    else:
        builder.emit(Passed(), turns.seat, text)
        builder.amend("turns", seat=builder.state.after(turns.seat), passed=(*turns.passed, turns.seat))


def steps_at_round_end(company: De18Company) -> int:
    """DE-33"""
    return 1 if company.size > 2 and sum(company.held) == company.size else -company.market


def _end_round(builder: De18StateBuilder) -> None:
    state = builder.state
    for company in state.in_price_order():
        prices.move(builder, company.id, steps_at_round_end(company))
    for company in (state.companies[charter] for charter in CHARTERS if charter in state.companies):
        if company.stations_due:
            builder.change(company.id, stations_due=0)
            prices.liquidate(builder, company.id, "DE-30", "it has not bought its stations")
        if "TS" in company.privates:  # DE-7
            close_private(builder, company.id, "TS")
    last = state.turns.last_to_act
    builder.go(Step.NEXT_ROUND, priority=state.priority if last is None else state.after(last))  # DE-32
