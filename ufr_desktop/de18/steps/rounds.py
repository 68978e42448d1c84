"""The sequence of rounds, and of the turns in an operating round (DE-3, DE-38, DE-87)."""

from ufr_desktop.de18 import score, trains
from ufr_desktop.de18.components import MAIL
from ufr_desktop.de18.events import InterestRateSet, MailPaid, OperatingTurnBegan, RoundBegan
from ufr_desktop.de18.market import loans
from ufr_desktop.de18.state import De18State, Mergers, Operation, Proposal, Round, Step, Turns
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.step_rules import StepRules

ROUND_NAMES = {
    "Draft": "Draft of the privates",
    "PA": "Auction of the privates",
    "SR": "Stock round",
    "OR": "Operating round",
    "MR": "Merger round",
    "AR": "Acquisition round",
}


def round_name(round: Round) -> str:
    """`Operating round 2.1`."""
    return str(round).replace(round.kind, ROUND_NAMES[round.kind])


def begin(builder: De18StateBuilder, round: Round, step: Step, **changes: object) -> None:
    builder.go(step, round=round, **changes)
    builder.emit(RoundBegan(worth=tuple(score.worths(builder.state))), "", f"{round_name(round)} begins")


def _has_another_part(state: De18State) -> bool:
    now, last = state.round, state.last_round
    return now.part < (last.part if last and last.turn == now.turn else 2)


class NextRound(StepRules):
    step, rule, waits = Step.NEXT_ROUND, "DE-3", True

    def advance(self, builder: De18StateBuilder) -> None:
        state, now = builder.state, builder.state.round
        if now == state.last_round:
            score.end_game(builder, "final_phase")
        elif now.kind == "OR":
            trains.export(builder)
            cells = {company.id: company.cell for company in state.in_price_order()}
            sound = tuple(company.id for company in state.in_price_order() if company.sound)  # DE-64
            begin(
                builder,
                Round("MR", now.turn, now.part),
                Step.NEXT_MERGER,
                queue=sound,
                mergers=Mergers(cells),
            )
        elif now.kind == "MR":
            begin(builder, Round("AR", now.turn, now.part), Step.NEXT_SALE, queue=state.order[::-1])  # DE-73
        elif now.kind == "SR" or (now.kind == "AR" and _has_another_part(state)):
            _begin_operating(builder, Round("OR", now.turn, now.part + 1))
        else:
            first = state.clockwise(state.priority)[0]  # DE-32
            begin(builder, Round("SR", now.turn + 1), Step.STOCK, turns=Turns(first))


def _begin_operating(builder: De18StateBuilder, round: Round) -> None:
    """DE-38"""
    state, rate = builder.state, loans.next_rate(builder.state)
    begin(builder, round, Step.NEXT_OPERATOR, queue=state.order, rate=rate)
    builder.emit(InterestRateSet(rate), "", f"Interest is ${rate} a loan")
    for company in state.in_price_order():
        mail = sum(MAIL.get(private, 0) for private in company.privates)
        if mail and company.trains:  # DE-9
            builder.pay_company(company.id, mail)
            builder.emit(MailPaid(amount=mail), company.id, f"earns ${mail} for the mail")


class NextOperator(StepRules):
    step, rule = Step.NEXT_OPERATOR, "DE-38"

    def advance(self, builder: De18StateBuilder) -> None:
        state = builder.state
        queue = tuple(company for company in state.queue if not state.companies[company].liquidated)
        builder.set(operation=Operation(), proposal=Proposal(), queue=queue[1:])
        if queue:
            builder.go(Step.TRACK, acting=queue[0])
            builder.emit(OperatingTurnBegan(), queue[0], "operates")
        else:
            builder.go(Step.NEXT_ROUND, acting="")
