"""The draft of the privates (DE-98 to DE-102)."""

from collections.abc import Iterator

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, Pass, TakePrivate
from ufr_desktop.de18.components import PRIVATES
from ufr_desktop.de18.events import ChipsAdded, Passed, PrivateBought
from ufr_desktop.de18.state import De18State, Question, Step, Turns
from ufr_desktop.de18.state_builder import De18StateBuilder, without
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, passing

CHIP = 10


def net_price(state: De18State, private: str) -> int:
    """DE-100: face value less the chips, which may be below nothing."""
    return PRIVATES[private].face - state.privates.chips


def _affordable(state: De18State) -> list[str]:
    cash = state.players[state.turns.seat].cash
    return [private for private in state.privates.unsold if net_price(state, private) <= cash]


def _terms(price: int) -> str:
    return f"for ${price}" if price >= 0 else f"and ${-price}"


class Draft(StepRules):
    step, rule, asks = Step.DRAFT, "DE-99", "take a private or pass"

    def advance(self, builder: De18StateBuilder) -> Question | None:
        state = builder.state
        seat = state.turns.seat
        if len(state.turns.passed) == len(state.players):  # DE-101
            first, chips = state.after(state.priority), state.privates.chips + CHIP
            builder.set(priority=first, turns=Turns(first))
            builder.amend("privates", chips=chips)
            builder.emit(ChipsAdded(chips), "", f"Each private left now carries ${chips}")
        elif seat in state.turns.passed:
            builder.amend("turns", seat=state.after(seat))
        elif _affordable(state):
            return Question(self.step, seat)
        else:
            self._pass(builder, "can afford no private and passes")
        return None

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        match action:
            case Pass():
                self._pass(builder, "passes")
            case TakePrivate(private):
                self._take(builder, private)
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        for private in _affordable(state):
            price = net_price(state, private)
            yield LegalChoice(
                TakePrivate(private), f"Take the {PRIVATES[private].name} {_terms(price)}", price
            )
        yield passing()

    def _pass(self, builder: De18StateBuilder, text: str) -> None:
        turns = builder.state.turns
        builder.emit(Passed(), turns.seat, text)
        builder.amend("turns", passed=(*turns.passed, turns.seat))

    def _take(self, builder: De18StateBuilder, private: str) -> None:
        state = builder.state
        seat, player = state.turns.seat, state.players[state.turns.seat]
        if private not in state.privates.unsold:
            raise Refusal("DE-99", f"{private} is not among the privates on the table.")
        name, price = PRIVATES[private].name, net_price(state, private)
        if private not in _affordable(state):
            raise Refusal("DE-100", f"The {name} costs ${price}, and {player.name} has ${player.cash}.")
        builder.change_player(seat, cash=player.cash - price, privates=(*player.privates, private))
        builder.amend("privates", unsold=without(state.privates.unsold, private))
        builder.amend("turns", seat=state.after(seat))
        builder.emit(PrivateBought(private=private, amount=price), seat, f"takes the {name} {_terms(price)}")
        if not builder.state.privates.unsold:  # DE-102
            builder.go(Step.NEXT_ROUND, priority=state.after(seat))
