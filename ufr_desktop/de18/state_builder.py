"""One action while it is being played: the latest state, and what has happened so far."""

from typing import Any

from msgspec.structs import replace

from ufr_desktop.core.events import Event
from ufr_desktop.de18.state import De18Company, De18State, Step


class De18StateBuilder:
    """Every change makes a new state, so a refusal half-way leaves the caller's state as it was."""

    def __init__(self, state: De18State) -> None:
        self.state = state
        self.events: list[Event] = []
        self.site_asks: Step | None = None  # a step to ask even where the rules skip it (DE-89)

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def go(self, step: Step, **changes: Any) -> None:
        self.state = replace(self.state, step=step, **changes)

    def amend(self, part: str, **changes: Any) -> None:
        """Change fields of one part of the state, such as `auction`."""
        self.set(**{part: replace(getattr(self.state, part), **changes)})

    def change(self, company: str, **changes: Any) -> De18Company:
        changed = replace(self.state.companies[company], **changes)
        self.state = replace(self.state, companies={**self.state.companies, company: changed})
        return changed

    def change_player(self, seat: int, **changes: Any) -> None:
        players = list(self.state.players)
        players[seat] = replace(players[seat], **changes)
        self.state = replace(self.state, players=tuple(players))

    def pay_company(self, company: str, amount: int) -> None:
        """From the bank, or to it if negative."""
        self.change(company, cash=self.state.companies[company].cash + amount)

    def pay_player(self, seat: int, amount: int) -> None:
        """From the bank, or to it if negative."""
        self.change_player(seat, cash=self.state.players[seat].cash + amount)

    def emit(self, event: Event, actor: int | str, text: str) -> None:
        """Record an event. Its sentence is the actor's name, if it has one, and then `text`."""
        name = actor if isinstance(actor, str) else self.state.name(actor)
        sentence = f"{name} {text}." if name else f"{text}."
        self.events.append(replace(event, round=str(self.state.round), actor=name, text=sentence))


def without(items: tuple[Any, ...], gone: object) -> tuple[Any, ...]:
    return tuple(item for item in items if item != gone)
