"""What every step offers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ufr_desktop.core.errors import Refusal
from ufr_desktop.de18.actions import Action, Pass
from ufr_desktop.de18.state import De18State, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder


@dataclass(frozen=True)
class LegalChoice:
    """One legal answer to the pending question."""

    action: Action  # at its lowest price, if it has a choice of prices
    text: str  # for a button
    cost: int = 0  # to the player or company that acts; negative if it brings money in
    prices: Sequence[int] = ()  # every legal `price` for the action, rising
    loans: int = 0  # to be taken first, as the company cannot pay yet


class StepRules:
    """The rules of one step."""

    step: Step
    rule: str
    asks = ""  # completes "X is asked to …"
    waits = False  # an outstanding home station, removal, crisis or discard comes before this step

    def advance(self, builder: De18StateBuilder) -> Question | None:
        """Ask somebody, or else do what happens unasked and go to another step or turn."""
        raise NotImplementedError

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        """Play an answer. Subclasses pass on here whatever they do not know."""
        raise Refusal(self.rule, f"That cannot be done now. {self.prompt(builder.state)}")

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        return iter(())

    def task(self, state: De18State) -> str:
        return self.asks

    def prompt(self, state: De18State) -> str:
        question = asked(state)
        return f"{question.company or state.name(question.player)} is asked to {self.task(state)}."

    def ask_company(self, state: De18State, company: str | None = None) -> Question:
        """Its president answers; for a company that has lost its president, the next player clockwise."""
        company = company or state.acting
        return Question(self.step, state.clockwise(state.companies[company].president)[0], company)


def asked(state: De18State) -> Question:
    if state.question is None:
        raise Refusal("DE-88", "The game is over.")
    return state.question


def passing(text: str = "Pass") -> LegalChoice:
    return LegalChoice(Pass(), text)


def refuse(refusal: Refusal | None) -> None:
    if refusal:
        raise refusal
