"""Playing an export through the rules, with every check (DE-89)."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ufr_desktop.core.errors import BadInput, Refusal
from ufr_desktop.core.events import Event
from ufr_desktop.de18 import score
from ufr_desktop.de18.actions import Action, AsOnSite, Consent, Pass
from ufr_desktop.de18.events import StationPlaced, TileLaid, TrainsRan, WoundUp
from ufr_desktop.de18.exports import departures
from ufr_desktop.de18.exports.reading import Export, ExportedAction, LogEntry
from ufr_desktop.de18.exports.translation import Translator
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.state import De18State, Step

_MOST_READINGS = 64


@dataclass
class ReplayedExport:
    state: De18State
    actions: list[Action] = field(default_factory=list)  # ours, which lead from the start to `state`
    states: list[De18State] = field(default_factory=list)  # after each of the export's moves


def replay(export: Export) -> ReplayedExport:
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


def result_differences(export: Export, state: De18State) -> dict[str, dict[str, int | None]]:
    """By name, each value in the export's `result` that is not ours. Ours is None for an unknown player."""
    ours = dict(zip(export.setup.players, score.worths(state), strict=True))
    return {
        name: {"recorded": recorded, "ours": ours.get(name)}
        for name, recorded in export.result.items()
        if recorded != ours.get(name)
    }


class _Reading:
    """One attempt at the whole log."""

    def __init__(self, export: Export, flipped: tuple[int, ...]) -> None:
        self.done = ReplayedExport(De18Game().start(export.setup).state)
        self.doubts = 0
        self._flipped = flipped
        self._translator = Translator(export)
        self._moves = export.moves
        self._scrapped: list[str] = []  # trains of wound-up companies, which the site still counts
        self._stale_stations = False  # theirs may still seem to block
        self._extra_pass = ""  # the company that the site has asked to buy trains, and the rules have not
        self._extra_run = ""  # the company that has lifted stations with tile 59

    def play(self, move: ExportedAction) -> None:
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

    def _is_void(self, entry: LogEntry) -> bool:
        """Whether the entry changes nothing in the game."""
        if _is_remark(entry):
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
        state = self.done.state
        outcome = De18Game().apply(state, action)
        if self._acts_in_extra_run(outcome.state):
            action = AsOnSite(action, "run")
        elif departures.site_offers_trains(state, action, outcome.events, self._scrapped):
            if self._acts_in_extra_trains() and self._doubt(likely=True):
                action = AsOnSite(action, "trains")
            else:
                self._extra_pass = state.acting
        if isinstance(action, AsOnSite):
            outcome = De18Game().apply(state, action)
        self.done.state = outcome.state
        self.done.actions.append(action)
        self._translator.certificates.follow(outcome.events)
        for event in outcome.events:
            if isinstance(event, WoundUp):
                self._scrapped += event.trains
                self._stale_stations = True
            elif isinstance(event, TileLaid | StationPlaced):
                self._stale_stations = False
        return outcome.events

    def _coming(self) -> Iterator[LogEntry]:
        """The entries after the one being played, without those that are only remarks."""
        moves = self._moves
        entries = (moves[place].entry for place in range(len(self.done.states) + 1, len(moves)))
        return (entry for entry in entries if not _is_remark(entry))

    def _is_aside(self, entry: LogEntry) -> bool:
        """DE-6, DE-40: a loan or a bridge, which leaves the operating company's step open."""
        borrows = (entry.type, entry.entity) == ("take_loan", self.done.state.acting)
        return borrows or (entry.type, entry.entity) == ("assign", "UBC")

    def _is_extra_run(self, entry: LogEntry) -> bool:
        return (entry.type, entry.entity) == ("run_routes", self._extra_run) and not entry.routes

    def _acts_in_extra_run(self, after: De18State) -> bool:
        """Whether the rules have just skipped a run, before which the log holds a loan or a bridge."""
        state = self.done.state
        if state.acting != self._extra_run or not departures.skips_run(state, after):
            return False
        for asides, entry in enumerate(self._coming()):
            if not self._is_aside(entry):
                return asides > 0 and self._is_extra_run(entry)
        return False

    def _acts_in_extra_trains(self) -> bool:
        """Whether the log goes on with something that would then come before the interest."""
        entry = next((entry for entry in self._coming() if not self._is_extra_run(entry)), None)
        return entry is not None and (self._is_aside(entry) or entry.type == "discard_train")


def _is_remark(entry: LogEntry) -> bool:
    """Chat, a note of consent, or a standing order being switched."""
    return entry.type in ("message", "log") or entry.type.startswith("program_")


def _compare_revenue(entry: LogEntry, events: tuple[Event, ...]) -> None:
    if entry.type == "run_routes" and isinstance(run := events[0], TrainsRan):
        for recorded, ours in zip(entry.routes or (), run.routes, strict=True):
            if recorded.revenue not in (None, ours.revenue):
                earned = f"The route of train {recorded.train} earns ${ours.revenue}"
                raise Refusal("DE-56", f"{earned}, not the recorded ${recorded.revenue}.")
