"""Where the site asks a step that the rules skip (DE-89). Reading and writing an export both go by this."""

from collections.abc import Iterable, Sequence

from ufr_desktop.core.events import Event
from ufr_desktop.de18 import trains
from ufr_desktop.de18.actions import Action, AsOnSite
from ufr_desktop.de18.events import NoTrainAffordable
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.state import De18State, Step

_UNTIL_THE_RUN = (Step.TRACK, Step.RESTATION, Step.STATION, Step.RUN)


def skips_run(before: De18State, after: De18State) -> bool:
    """Whether the operating company has got past its run without being asked."""
    same_turn = (after.round, after.acting) == (before.round, before.acting)
    return before.step in _UNTIL_THE_RUN and not (same_turn and after.step in _UNTIL_THE_RUN)


def site_offers_trains(
    before: De18State, action: Action, events: Iterable[Event], scrapped: Sequence[str]
) -> bool:
    """Whether the rules have just skipped the trains, and the site would count a scrapped one at $1."""
    if not any(isinstance(event, NoTrainAffordable) and event.buying_power for event in events):
        return False
    then = De18Game().apply(before, AsOnSite(action, "trains")).state
    return any(
        not trains.has_rusted(then, train) and not trains.is_obsolete(then, train) for train in scrapped
    )
