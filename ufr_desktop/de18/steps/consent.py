"""Asking another president to agree to a train sale or a merger (DE-44, DE-66)."""

from collections.abc import Iterator

from ufr_desktop.de18.actions import Action, Consent, Pass
from ufr_desktop.de18.state import Proposal, Question, State, Step
from ufr_desktop.de18.steps.stage import Choice, Stage, asked, passing
from ufr_desktop.de18.table import Table


def propose(table: Table, step: Step, text: str, **terms: str | int) -> None:
    table.amend("proposal", **terms)
    table.say("proposal", table.state.acting, text, **terms)
    table.go(step)


class Consenting(Stage):
    back: Step  # where the proposal was made

    def agreed(self, table: Table) -> None:
        raise NotImplementedError

    def advance(self, table: Table) -> Question:
        return Question(self.step, table.state.companies[table.state.proposal.company].president)

    def act(self, table: Table, action: Action) -> None:
        proposal, seat = table.state.proposal, asked(table.state).player
        match action:
            case Consent():
                table.say("consent", seat, "agrees")
                table.go(self.back)
                self.agreed(table)
                table.set(proposal=Proposal(declined=proposal.declined))
            case Pass():
                table.say("declined", seat, "declines")
                table.go(self.back, proposal=Proposal(declined=(*proposal.declined, proposal.company)))
            case _:
                super().act(table, action)

    def choices(self, state: State) -> Iterator[Choice]:
        yield Choice(Consent(), "Agree")
        yield passing("Decline")
