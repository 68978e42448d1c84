"""Writing a game as 18xx.games exports one, with the answers to the steps that only the site asks (DE-89)."""

import json
from collections import deque
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.files import FileKind, write_file
from ufr_desktop.de18 import score
from ufr_desktop.de18.actions import Action, AsOnSite, Consent, Discard, EndGame, LayTile, Pass, Run
from ufr_desktop.de18.events import WoundUp
from ufr_desktop.de18.exports import departures
from ufr_desktop.de18.exports.entries import Entry, EntryWriter, player_id
from ufr_desktop.de18.exports.reading import read_export
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.map import network
from ufr_desktop.de18.state import De18Setup, De18State, Round, Step
from ufr_desktop.de18.steps.step_rules import asked

_CONSENTS = (Step.TRAIN_CONSENT, Step.MERGER_CONSENT)
_ENDINGS = {"final_phase": "final_phase", "bankrupt": "bankrupt", "stopped": "manually_ended"}


def _is_export(path: Path) -> bool:
    try:
        read_export(path)
    except BadInput:
        return False
    return True


EXPORT = FileKind("an export of 18DE", _is_export)


def why_no_export(setup: De18Setup) -> str:
    if setup.edition == "online":
        return ""
    return (
        "This game is of the draft edition, whose draft and three extra privates 18xx.games does not have. "
        "Only a game of the online edition can be exported."
    )


def write_export(path: Path, state: De18State, actions: Iterable[Action]) -> None:
    write_file(path, json.dumps(export_of(state, actions)).encode(), EXPORT)


def export_of(state: De18State, actions: Iterable[Action]) -> Entry:
    """`actions` lead from the start to `state`. Raises `BadInput` if the site could not follow them."""
    setup = state.setup
    if objection := why_no_export(setup):
        raise BadInput(objection)
    log = _Log(setup, actions)
    try:
        log.write()
    except Refusal as refusal:
        raise BadInput(f"This game cannot be exported: 18xx.games would refuse a move. {refusal}") from None
    if (log.state.players, log.state.companies) != (state.players, state.companies):
        raise BadInput(
            "This game cannot be exported: on 18xx.games its moves would lead to another position."
        )
    values = {str(player_id(seat)): value for seat, value in enumerate(score.worths(state))}
    return {
        "title": "18DE",
        "id": 0,
        "description": "",
        "players": [{"id": player_id(seat), "name": name} for seat, name in enumerate(setup.players)],
        "settings": {"seed": 0, "optional_rules": ["modern_trains"] if setup.modern_trains else []},
        "status": "finished" if state.ending else "active",
        "game_end_reason": _ENDINGS[state.ending] if state.ending else None,
        "result": values if state.ending else {},
        "actions": [{**entry, "id": number} for number, entry in enumerate(log.entries, 1)],
    }


class _Log:
    """Plays the game again, being asked what the site asks."""

    def __init__(self, setup: De18Setup, actions: Iterable[Action]) -> None:
        self.state = De18Game().start(setup).state
        self.entries: list[Entry] = []
        self._actions = deque(actions)
        self._writer = EntryWriter(setup.players)
        self._proposal: list[Entry] = []  # the site hears of one only once it is agreed
        self._scrapped: list[str] = []  # trains of wound-up companies
        self._seems_to_run: tuple[Round, str] | None = None  # a turn in which the site sees a route

    def write(self) -> None:
        while self._actions:
            self._play(self._actions.popleft())

    def _play(self, action: Action) -> None:
        before = self.state
        answer = action.answer if isinstance(action, AsOnSite) else action
        outcome = De18Game().apply(before, action)
        extra: Action | None = None  # the answer to a step that only the site asks
        if isinstance(answer, LayTile):
            self._note_route(before, outcome.state)
        if not isinstance(action, AsOnSite | EndGame):
            sees_route = self._seems_to_run == (before.round, before.acting) and before.company.trains
            if sees_route and not isinstance(action, Run) and departures.skips_run(before, outcome.state):
                outcome, extra = De18Game().apply(before, AsOnSite(action, "run")), Run(())
            elif departures.site_offers_trains(before, action, outcome.events, self._scrapped):
                outcome, extra = De18Game().apply(before, AsOnSite(action, "trains")), Pass()
        self._enter(answer, outcome.state)
        self.state = outcome.state
        self._writer.follow(outcome.events, self.state)
        for event in outcome.events:
            if isinstance(event, WoundUp):
                self._scrapped += event.trains
        if extra is not None:
            self._play(self._next_discard() if asked(self.state).kind is Step.DISCARD else extra)

    def _enter(self, answer: Action, after: De18State) -> None:
        if asked(self.state).kind in _CONSENTS and not isinstance(answer, EndGame):
            self.entries += self._proposal if isinstance(answer, Consent) else []
        elif after.question and after.question.kind in _CONSENTS:
            self._proposal = [self._writer.entry(self.state, answer)]
        else:
            self.entries.append(self._writer.entry(self.state, answer))

    def _note_route(self, before: De18State, after: De18State) -> None:
        """The site looks for a route before it lifts the layer's station, and remembers having found one."""
        if before.acting in after.operation.lifted and network.has_route(
            replace(before, tiles=after.tiles), before.company
        ):
            self._seems_to_run = before.round, before.acting

    def _next_discard(self) -> Action:
        """DE-63: while the site keeps the buyer in its train step, the discards come before its loans."""
        discard = next((action for action in self._actions if isinstance(action, Discard)), None)
        if discard is None:
            raise BadInput(
                "This game cannot be exported until the trains over the limit have been discarded, "
                "which 18xx.games asks for first."
            )
        self._actions.remove(discard)
        return discard
