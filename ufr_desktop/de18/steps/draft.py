"""The draft of the privates (DE-98 to DE-102)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, Pass, TakePrivate
from ufr_desktop.de18.components import PRIVATES
from ufr_desktop.de18.state import Question, State, Step, Turns
from ufr_desktop.de18.steps.stage import Choice, Stage, passing
from ufr_desktop.de18.table import Table, without

CHIP = 10


def net_price(state: State, private: str) -> int:
    """DE-100: face value less the chips, which may be below nothing."""
    return PRIVATES[private].face - state.privates.chips


def _affordable(state: State) -> list[str]:
    cash = state.players[state.turns.seat].cash
    return [private for private in state.privates.unsold if net_price(state, private) <= cash]


def _terms(price: int) -> str:
    return f"for ${price}" if price >= 0 else f"and ${-price}"


class Draft(Stage):
    step, rule, asks = Step.DRAFT, "DE-99", "take a private or pass"

    def advance(self, table: Table) -> Question | None:
        state = table.state
        seat = state.turns.seat
        if len(state.turns.passed) == len(state.players):  # DE-101
            first, chips = state.after(state.priority), state.privates.chips + CHIP
            table.set(priority=first, turns=Turns(first))
            table.amend("privates", chips=chips)
            table.say("chips", "", f"Each private left now carries ${chips}", chips=chips)
        elif seat in state.turns.passed:
            table.amend("turns", seat=state.after(seat))
        elif _affordable(state):
            return Question(self.step, seat)
        else:
            self._pass(table, "can afford no private and passes")
        return None

    def act(self, table: Table, action: Action) -> None:
        match action:
            case Pass():
                self._pass(table, "passes")
            case TakePrivate(private):
                self._take(table, private)
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        for private in _affordable(state):
            price = net_price(state, private)
            yield Choice(TakePrivate(private), f"Take the {PRIVATES[private].name} {_terms(price)}", price)
        yield passing()

    def _pass(self, table: Table, text: str) -> None:
        turns = table.state.turns
        table.say("pass", turns.seat, text)
        table.amend("turns", passed=(*turns.passed, turns.seat))

    def _take(self, table: Table, private: str) -> None:
        state = table.state
        seat, player = state.turns.seat, state.players[state.turns.seat]
        if private not in state.privates.unsold:
            raise Refusal("DE-99", f"{private} is not among the privates on the table.")
        name, price = PRIVATES[private].name, net_price(state, private)
        if private not in _affordable(state):
            raise Refusal("DE-100", f"The {name} costs ${price}, and {player.name} has ${player.cash}.")
        table.change_player(seat, cash=player.cash - price, privates=(*player.privates, private))
        table.amend("privates", unsold=without(state.privates.unsold, private))
        table.amend("turns", seat=state.after(seat))
        table.say("private_bought", seat, f"takes the {name} {_terms(price)}", private=private, amount=price)
        if not table.state.privates.unsold:  # DE-102
            table.go(Step.NEXT_ROUND, priority=state.after(seat))
