"""A company's turn in a merger round: converting or merging (DE-64 to DE-66)."""

from collections.abc import Iterator
from dataclasses import dataclass

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18 import prices, shares
from ufr_desktop.de18.actions import Action, Convert, Merge, Pass
from ufr_desktop.de18.components import NEXT_SIZE, PRICES
from ufr_desktop.de18.state import Company, Proposal, Question, State, Step
from ufr_desktop.de18.steps.combining import absorb, free_charter
from ufr_desktop.de18.steps.consent import Consenting, propose
from ufr_desktop.de18.steps.stage import Choice, Stage, passing, refuse
from ufr_desktop.de18.table import Table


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


def merger_terms(state: State, survivor: Company, partner: Company) -> Terms:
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


def _why_not_merge(state: State, partner: Company) -> Refusal | None:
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


class NextMerger(Stage):
    step, rule, waits = Step.NEXT_MERGER, "DE-64", True

    def advance(self, table: Table) -> None:
        state = table.state
        queue = tuple(company for company in state.queue if state.companies[company].size in NEXT_SIZE)
        table.set(proposal=Proposal(), queue=queue[1:])
        if queue:
            table.go(Step.MERGER, acting=queue[0])
        else:
            table.go(Step.NEXT_ROUND, acting="")


class Merger(Stage):
    step, rule, asks = Step.MERGER, "DE-64", "convert, merge or pass"

    def advance(self, table: Table) -> Question:
        return self.ask_company(table.state)

    def act(self, table: Table, action: Action) -> None:
        state, company = table.state, table.state.company
        match action:
            case Pass():
                table.say("pass", company.id, "stays as it is")
                table.go(Step.NEXT_MERGER)
            case Convert():  # DE-65
                size = NEXT_SIZE[company.size]
                table.change(company.id, size=size)
                table.say("converted", company.id, f"converts to {size} shares", size=size)
                _grown(table, converted=True)
            case Merge(name):
                partner = shares.in_play(state, name)
                refuse(_why_not_merge(state, partner))
                if partner.president == company.president:
                    _merge(table, name)
                else:
                    propose(table, Step.MERGER_CONSENT, f"proposes to absorb {name}", company=name)
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        yield Choice(Convert(), f"Convert to {NEXT_SIZE[state.company.size]} shares")
        for partner in state.in_price_order():
            if not _why_not_merge(state, partner):
                terms = merger_terms(state, state.company, partner)
                text = f"Absorb {partner.id}: {terms.size} shares at ${terms.price}"
                yield Choice(Merge(partner.id), text, terms.payment)
        yield passing()


class MergerConsent(Consenting):
    step, rule, back = Step.MERGER_CONSENT, "DE-66", Step.MERGER

    def agreed(self, table: Table) -> None:
        _merge(table, table.state.proposal.company)

    def task(self, state: State) -> str:
        return f"let {state.acting} absorb {state.proposal.company}"


def _merge(table: Table, partner: str) -> None:
    survivor = table.state.company
    terms = merger_terms(table.state, survivor, table.state.companies[partner])
    absorb(table, survivor.id, partner)
    free_charter(table, partner)
    table.change(survivor.id, size=terms.size, held=terms.held, market=terms.market)
    prices.put(table, survivor.id, terms.cell)
    text = f"absorbs {partner} and has {terms.size} shares at ${terms.price}"
    facts = {"partner": partner, "size": terms.size, "price": terms.price, "payment": terms.payment}
    table.say("merged", survivor.id, text, **facts)
    if terms.payment:
        table.pay_player(survivor.president, -terms.payment)
        table.pay_company(survivor.id, terms.payment)
        text = f"pays ${terms.payment} into {survivor.id}"
        table.say("merger_payment", survivor.president, text, company=survivor.id, amount=terms.payment)
    shares.settle_presidency(table, survivor.id)
    _grown(table, converted=False)


def _grown(table: Table, converted: bool) -> None:
    state = table.state
    table.amend("mergers", grown=(*state.mergers.grown, state.acting), converted=converted, dealt=())
    table.go(Step.DEALING)
