"""The sequence of rounds, and of the turns in an operating round (DE-3, DE-38, DE-87)."""

from ufr_desktop.de18 import loans, score, trains
from ufr_desktop.de18.components import MAIL
from ufr_desktop.de18.state import Mergers, Operation, Proposal, Round, State, Step, Turns
from ufr_desktop.de18.steps.stage import Stage
from ufr_desktop.de18.table import Table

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


def begin(table: Table, round: Round, step: Step, **changes: object) -> None:
    table.go(step, round=round, **changes)
    table.say("round", "", f"{round_name(round)} begins", worth=score.worths(table.state))


def _has_another_part(state: State) -> bool:
    now, last = state.round, state.last_round
    return now.part < (last.part if last and last.turn == now.turn else 2)


class NextRound(Stage):
    step, rule, waits = Step.NEXT_ROUND, "DE-3", True

    def advance(self, table: Table) -> None:
        state, now = table.state, table.state.round
        if now == state.last_round:
            score.end_game(table, "final_phase")
        elif now.kind == "OR":
            trains.export(table)
            cells = {company.id: company.cell for company in state.in_price_order()}
            sound = tuple(company.id for company in state.in_price_order() if company.sound)  # DE-64
            begin(
                table, Round("MR", now.turn, now.part), Step.NEXT_MERGER, queue=sound, mergers=Mergers(cells)
            )
        elif now.kind == "MR":
            begin(table, Round("AR", now.turn, now.part), Step.NEXT_SALE, queue=state.order[::-1])  # DE-73
        elif now.kind == "SR" or (now.kind == "AR" and _has_another_part(state)):
            _begin_operating(table, Round("OR", now.turn, now.part + 1))
        else:
            first = state.clockwise(state.priority)[0]  # DE-32
            begin(table, Round("SR", now.turn + 1), Step.STOCK, turns=Turns(first))


def _begin_operating(table: Table, round: Round) -> None:
    """DE-38"""
    state, rate = table.state, loans.next_rate(table.state)
    begin(table, round, Step.NEXT_OPERATOR, queue=state.order, rate=rate)
    table.say("rate", "", f"Interest is ${rate} a loan", rate=rate)
    for company in state.in_price_order():
        mail = sum(MAIL.get(private, 0) for private in company.privates)
        if mail and company.trains:  # DE-9
            table.pay_company(company.id, mail)
            table.say("mail", company.id, f"earns ${mail} for the mail", amount=mail)


class NextOperator(Stage):
    step, rule = Step.NEXT_OPERATOR, "DE-38"

    def advance(self, table: Table) -> None:
        state = table.state
        queue = tuple(company for company in state.queue if not state.companies[company].liquidated)
        table.set(operation=Operation(), proposal=Proposal(), queue=queue[1:])
        if queue:
            table.go(Step.TRACK, acting=queue[0])
            table.say("turn", queue[0], "operates")
        else:
            table.go(Step.NEXT_ROUND, acting="")
