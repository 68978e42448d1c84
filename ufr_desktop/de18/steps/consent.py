"""Asking another president to agree to a train sale or a merger (DE-44, DE-66)."""

from collections.abc import Iterator

from ufr_desktop.de18.actions import Action, Consent, Pass
from ufr_desktop.de18.events import Consented, Declined, Proposed
from ufr_desktop.de18.state import De18State, Proposal, Question, Step
from ufr_desktop.de18.state_builder import De18StateBuilder
from ufr_desktop.de18.steps.step_rules import LegalChoice, StepRules, asked, passing


def propose(builder: De18StateBuilder, step: Step, text: str, terms: Proposed) -> None:
    builder.amend("proposal", company=terms.company, train=terms.train or "", price=terms.price or 0)
    builder.emit(terms, builder.state.acting, text)
    builder.go(step)


class Consenting(StepRules):
    back: Step  # where the proposal was made

    def agreed(self, builder: De18StateBuilder) -> None:
        raise NotImplementedError

    def advance(self, builder: De18StateBuilder) -> Question:
        return Question(self.step, builder.state.companies[builder.state.proposal.company].president)

    def act(self, builder: De18StateBuilder, action: Action) -> None:
        proposal, seat = builder.state.proposal, asked(builder.state).player
        match action:
            case Consent():
                builder.emit(Consented(), seat, "agrees")
                builder.go(self.back)
                self.agreed(builder)
                builder.set(proposal=Proposal(declined=proposal.declined))
            case Pass():
                builder.emit(Declined(), seat, "declines")
                builder.go(self.back, proposal=Proposal(declined=(*proposal.declined, proposal.company)))
            case _:
                super().act(builder, action)

    def choices(self, state: De18State) -> Iterator[LegalChoice]:
        yield LegalChoice(Consent(), "Agree")
        yield passing("Decline")
