"""Playing an export through the rules, with every check (DE-89)."""

from dataclasses import dataclass, field

from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.game import Event
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action, Consent, Pass
from ufr_desktop.de18.exports.reading import Entry, Export, Move
from ufr_desktop.de18.exports.translation import Translator
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.state import State, Step

_MOST_READINGS = 64


@dataclass
class Replay:
    state: State
    actions: list[Action] = field(default_factory=list)  # ours, which lead from the start to `state`
    states: list[State] = field(default_factory=list)  # after each of the export's moves


def replay(export: Export) -> Replay:
    """Raises `BadInput`, naming the action and the cause.

    After a winding-up the site may ask a step that the rules do not, or skip one, and its log does not say.
    Each such doubt is first read the likelier way. If the replay then fails, it is read the other way.
    """
    failures: list[tuple[int, str]] = []
    todo: list[tuple[int, ...]] = [()]
    while todo and len(failures) < _MOST_READINGS:
        flipped = todo.pop()
        reading = _Reading(export, flipped)
        try:
            for move in export.moves:
                reading.play(move)
        except (BadInput, Refusal) as error:
            cause = f"{error}." if isinstance(error, BadInput) else error
            failures.append((len(reading.done.states), f"{export.source}: {move}: {cause}"))
            todo += [(*flipped, doubt) for doubt in range(max(flipped, default=-1) + 1, reading.doubts)]
        else:
            return reading.done
    raise BadInput(max(failures, key=lambda failure: failure[0])[1])


class _Reading:
    """One attempt at the whole log."""

    def __init__(self, export: Export, flipped: tuple[int, ...]) -> None:
        self.done = Replay(De18Game().start(export.setup).state)
        self.doubts = 0
        self._flipped = flipped
        self._translator = Translator(export.seats)
        self._scrapped: list[str] = []  # trains of wound-up companies, which the site still counts
        self._stale_stations = False  # theirs may still seem to block
        self._extra_pass = ""  # the company that the site has asked to buy trains, and the rules have not
        self._extra_run = ""  # the company that has lifted stations with tile 59

    def play(self, move: Move) -> None:
        entry = move.entry
        if not self._is_void(entry):
            events = self._apply(self._translator.action(self.done.state, entry))
            _compare_revenue(entry, events)
            if self._asks(Step.TRAIN_CONSENT) or self._asks(Step.MERGER_CONSENT):
                self._apply(Consent())
            if self._asks(Step.RESTATION):
                self._extra_run = self.done.state.acting
            if self._stale_stations and self._asks(Step.STATION) and self._doubt(likely=False):
                self._apply(Pass())
        self.done.states.append(self.done.state)

    def _is_void(self, entry: Entry) -> bool:
        """Whether the entry changes nothing in the game."""
        if entry.type == "message" or entry.type.startswith("program_"):
            return True
        if entry.type == "end_game":
            return self.done.state.ending is not None
        if entry.type == "run_routes" and entry.entity == self._extra_run:
            self._extra_run = ""
            if not entry.routes and not self._asks(Step.RUN):
                return True
        shopper, self._extra_pass = self._extra_pass, ""
        return entry.type == "pass" and entry.entity == shopper and self._doubt(likely=True)

    def _asks(self, step: Step) -> bool:
        return self.done.state.question is not None and self.done.state.question.kind is step

    def _doubt(self, likely: bool) -> bool:
        """Whether the site departed from the rules here."""
        self.doubts += 1
        return likely != (self.doubts - 1 in self._flipped)

    def _apply(self, action: Action) -> tuple[Event, ...]:
        outcome = De18Game().apply(self.done.state, action)
        self.done.state = outcome.state
        self.done.actions.append(action)
        self._translator.follow(outcome.events)
        for event in outcome.events:
            if event.type == "wound_up":
                self._scrapped += event.facts["trains"]
                self._stale_stations = True
            elif event.type in ("tile", "station"):
                self._stale_stations = False
            elif event.type == "no_train_affordable" and event.facts["buying_power"]:
                unrusted = [train for train in self._scrapped if not trains.has_rusted(outcome.state, train)]
                counted = any(not trains.is_obsolete(outcome.state, train) for train in unrusted)
                self._extra_pass = event.actor if counted else ""
        return outcome.events


def _compare_revenue(entry: Entry, events: tuple[Event, ...]) -> None:
    if entry.type == "run_routes":
        for recorded, ours in zip(entry.routes or (), events[0].facts["routes"], strict=True):
            if recorded.revenue not in (None, ours["revenue"]):
                earned = f"The route of train {recorded.train} earns ${ours['revenue']}"
                raise Refusal("DE-56", f"{earned}, not the recorded ${recorded.revenue}.")
