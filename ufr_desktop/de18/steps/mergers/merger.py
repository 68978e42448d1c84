"""A company's turn in a merger round: converting or merging (DE-64 to DE-66)."""

from collections.abc import Iterator
from dataclasses import dataclass

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, Convert, Merge, Pass
from ufr_desktop.de18.components import NEXT_SIZE, PRICES
from ufr_desktop.de18.events import Converted, Merged, MergerPaid, Passed, Proposed
from ufr_desktop.de18.market import prices, shares
from ufr_desktop.de18.state import De18Company, De18State, Proposal, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.consent import Consenting, propose
from ufr_desktop.de18.steps.mergers.combining import absorb, free_charter
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, passing, refuse


@dataclass(frozen=True)
class Terms:
    """DE-66: the company that a merger makes."""

    size: int
    cell: int
    held: tuple[int, ...]
    market: int
    president: int
    payment: int = 0  # from the survivor's president into the company

    @property
    def price(self) -> int:
        return PRICES[self.cell]


def merger_terms(state: De18State, survivor: De18Company, partner: De18Company) -> Terms:
    total = survivor.price + partner.price
    if survivor.size == 5:
        held = tuple(ours + theirs for ours, theirs in zip(survivor.held, partner.held, strict=True))
        president = shares.president_for(state, held, survivor.president)
        return Terms(10, prices.round_down(total // 2), held, survivor.market + partner.market, president)
    cell = prices.round_down(total)
    if survivor.president == partner.president:
        return Terms(5, cell, survivor.held, 0, survivor.president)
    held = shares.with_shares(survivor.held, partner.president, 1)
    return Terms(5, cell, held, 0, survivor.president, PRICES[cell])


def _why_not_merge(state: De18State, partner: De18Company) -> Refusal | None:
    survivor = state.company
    if partner.id == survivor.id or partner.size != survivor.size:
        return Refusal("DE-66", f"{survivor.id} can merge only with another {survivor.size}-share company.")
    if not partner.sound:
        return Refusal("DE-66", f"{partner.id} is not sound.")
    if partner.id in state.mergers.grown:
        return Refusal("DE-66", f"{partner.id} has already converted or merged in this round.")
    president, payment = state.players[survivor.president], merger_terms(state, survivor, partner).payment
    if president.cash < payment:
        return Refusal("DE-66", f"{president.name} would have to pay ${payment}, and has ${president.cash}.")
    return None


class NextMerger(StepRules):
    step, rule, waits = Step.NEXT_MERGER, "DE-64", True

    def advance(self, builder: De18StateBuilder) -> None:
        state = builder.state
        queue = tuple(company for company in state.queue if state.companies[company].size in NEXT_SIZE)
        builder.set(proposal=Proposal(), queue=queue[1:])
        if queue:
            builder.go(Step.MERGER, acting=queue[0])
        else:
            builder.go(Step.NEXT_ROUND, acting="")


class Merger(StepRules):
    step, rule, asks = Step.MERGER, "DE-64", "convert, merge or pass"

    def advance(self, builder: De18StateBuilder) -> Question:
        return self.ask_company(builder.state)

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        state, company = builder.state, builder.state.company
        match action:
            case Pass():
                builder.emit(Passed(), company.id, "stays as it is")
                builder.go(Step.NEXT_MERGER)
            case Convert():  # DE-65
                size = NEXT_SIZE[company.size]
                builder.change(company.id, size=size)
                builder.emit(Converted(size), company.id, f"converts to {size} shares")
                _grown(builder, converted=True)
            case Merge(name):
                partner = shares.in_play(state, name)
                refuse(_why_not_merge(state, partner))
                if partner.president == company.president:
                    _merge(builder, name)
                else:
                    propose(builder, Step.MERGER_CONSENT, f"proposes to absorb {name}", Proposed(name))
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        yield LegalChoice(Convert(), f"Convert to {NEXT_SIZE[state.company.size]} shares")
        for partner in state.in_price_order():
            if not _why_not_merge(state, partner):
                terms = merger_terms(state, state.company, partner)
                text = f"Absorb {partner.id}: {terms.size} shares at ${terms.price}"
                yield LegalChoice(Merge(partner.id), text, terms.payment)
        yield passing()


class MergerConsent(Consenting):
    step, rule, back = Step.MERGER_CONSENT, "DE-66", Step.MERGER

    def agreed(self, builder: De18StateBuilder) -> None:
        _merge(builder, builder.state.proposal.company)

    def task(self, state: De18State) -> str:
        return f"let {state.acting} absorb {state.proposal.company}"


def _merge(builder: De18StateBuilder, partner: str) -> None:
    survivor = builder.state.company
    terms = merger_terms(builder.state, survivor, builder.state.companies[partner])
    absorb(builder, survivor.id, partner)
    free_charter(builder, partner)
    builder.change(survivor.id, size=terms.size, held=terms.held, market=terms.market)
    prices.put(builder, survivor.id, terms.cell)
    text = f"absorbs {partner} and has {terms.size} shares at ${terms.price}"
    builder.emit(Merged(partner, terms.size, terms.price, terms.payment), survivor.id, text)
    if terms.payment:
        builder.pay_player(survivor.president, -terms.payment)
        builder.pay_company(survivor.id, terms.payment)
        text = f"pays ${terms.payment} into {survivor.id}"
        builder.emit(MergerPaid(company=survivor.id, amount=terms.payment), survivor.president, text)
    shares.update_president(builder, survivor.id)
    _grown(builder, converted=False)


def _grown(builder: De18StateBuilder, converted: bool) -> None:
    state = builder.state
    builder.amend("mergers", grown=(*state.mergers.grown, state.acting), converted=converted, dealt=())
    builder.go(Step.DEALING)
