"""Step 5 of an operating turn: buying trains (DE-44)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action, BuyTrain, Pass
from ufr_desktop.de18.events import NoTrainAffordable, Proposed, TrainBought
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.state import De18Company, De18State, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder, without
from ufr_desktop.de18.steps.consent import Consenting, propose
from ufr_desktop.de18.steps.powers import BeforeInterest
from ufr_desktop.de18.steps.step_rules import LegalChoice, passing, refuse


def owner_of(state: De18State, train: str) -> De18Company | None:
    return next((company for company in state.companies.values() if train in company.trains), None)


def lowest_price(state: De18State) -> int:
    """DE-39"""
    others = (company for company in state.companies.values() if company.id != state.acting)
    if any(not trains.is_obsolete(state, train) for company in others for train in company.trains):
        return 1
    return min(map(trains.printed_price, (trains.next_train(state), *state.pool)))


def _why_not_from(state: De18State, seller: De18Company, train: str) -> Refusal | None:
    if seller.id == state.acting:
        return Refusal("DE-44", f"{seller.id} already owns that train.")
    if seller.liquidated:
        return Refusal("DE-44", f"{seller.id} is in liquidation, so its trains cannot be bought.")
    if trains.is_obsolete(state, train):
        return Refusal("DE-44", "An obsolete train cannot be bought.")
    return None


class BuyTrains(BeforeInterest):
    step, rule, asks = Step.TRAINS, "DE-44", "buy trains"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state = builder.state
        if len(state.company.trains) < state.era.train_limit:
            power = loans.buying_power(state, state.company)
            if power >= lowest_price(state) or builder.site_asks is self.step:
                return self.ask_company(state)
            builder.emit(NoTrainAffordable(buying_power=power), state.acting, "cannot afford a train")
        builder.go(Step.INTEREST)
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        match action:
            case Pass():
                builder.go(Step.INTEREST)
            case BuyTrain(train, price):
                self._buy(builder, train, price)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        buyer = state.company
        power = loans.buying_power(state, buyer)
        for train in (trains.next_train(state), *state.pool):
            if (price := trains.printed_price(train)) <= power:
                source = "pool" if train in state.pool else "bank"
                text = f"Buy {trains.named(train)} from the {source} for ${price}"
                yield LegalChoice(BuyTrain(train, price), text, price, loans=loans.needed(buyer, price))
        for seller in state.in_price_order():
            for train in seller.trains:
                if not _why_not_from(state, seller, train):
                    text = f"Buy {trains.named(train)} from {seller.id}"
                    yield LegalChoice(
                        BuyTrain(train, 1), text, 1, range(1, power + 1), loans.needed(buyer, 1)
                    )
        yield from super().choices(state)
        yield passing("Done with trains")

    def _buy(self, builder: De18StateBuilder, train: str, price: int) -> None:
        state, buyer = builder.state, builder.state.company
        seller = owner_of(state, train)
        if seller:
            refuse(_why_not_from(state, seller, train))
            if price < 1:
                raise Refusal(self.rule, "A train from another company costs at least $1.")
            if price > buyer.cash:
                raise Refusal(self.rule, f"{buyer.id} has only ${buyer.cash}.")
            if seller.president != buyer.president:
                text = f"offers {seller.id} ${price} for {trains.named(train)}"
                propose(builder, Step.TRAIN_CONSENT, text, Proposed(seller.id, train, price))
                return
        elif train != trains.next_train(state) and train not in state.pool:
            raise Refusal(
                self.rule, f"Train {train} is not for sale; the bank's is {trains.next_train(state)}."
            )
        elif price != trains.printed_price(train):
            raise Refusal(self.rule, f"The bank sells that train for ${trains.printed_price(train)}.")
        _deliver(builder, train, price)


class TrainConsent(Consenting):
    step, rule, back = Step.TRAIN_CONSENT, "DE-44", Step.TRAINS

    def agreed(self, builder: De18StateBuilder) -> None:
        _deliver(builder, builder.state.proposal.train, builder.state.proposal.price)

    def task(self, state: De18State) -> str:
        offer = state.proposal
        return f"let {offer.company} sell {trains.named(offer.train)} to {state.acting} for ${offer.price}"


def _deliver(builder: De18StateBuilder, train: str, price: int) -> None:
    state, buyer = builder.state, builder.state.company
    seller = owner_of(state, train)
    loans.spend(builder, buyer.id, price, "DE-44", "The train")
    builder.change(buyer.id, trains=(*buyer.trains, train))
    source = seller.id if seller else "pool" if train in state.pool else "bank"
    text = f"buys {trains.named(train)} from {source if seller else f'the {source}'} for ${price}"
    builder.emit(TrainBought(train=train, source=source, amount=price), buyer.id, text)
    if seller:
        builder.change(seller.id, cash=seller.cash + price, trains=without(seller.trains, train))
    elif train in state.pool:
        builder.set(pool=without(state.pool, train))
    else:
        trains.issue(builder)
