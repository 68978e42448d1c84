"""Each company's money, track and deliveries from round to round, read from a crayon game's events."""

from collections import Counter
from dataclasses import dataclass

from ufr_desktop.core.game import Event
from ufr_desktop.core.realm import Realm
from ufr_desktop.play.session import Session
from ufr_desktop.storage.errors import Damaged

MEASURES = ("money", "track", "deliveries")


@dataclass(frozen=True)
class Series:
    """Totals at the end of each round. Money is all the purses held in a realm; track is in sections."""

    rounds: list[int]
    lines: dict[tuple[str, str], dict[str, list[int]]]  # by measure and realm, then by company


def series(session: Session) -> Series:
    totals: Counter[tuple[str, str, str]] = Counter()
    ends: dict[int, Counter[tuple[str, str, str]]] = {}
    current = 0
    for step, event in session.events():
        try:
            if int(event.round) != current:
                ends[current], current = totals.copy(), int(event.round)
            if gain := _gain(event):
                totals[gain[0], event.realm, event.actor] += gain[1]
        except (KeyError, TypeError, ValueError) as error:
            raise Damaged(session.path, f"an event of step {step} is malformed") from error
    ends[current] = totals
    lines = {
        (measure, str(realm)): {
            name: [then[measure, realm, name] for then in ends.values()] for name in session.players
        }
        for measure in MEASURES
        for realm in Realm
    }
    return Series(list(ends), lines)


def _gain(event: Event) -> tuple[str, int] | None:
    match event.type:
        case "money":
            return "money", event.facts["amount"]
        case "built":
            return "track", len(event.facts["sections"])
        case "track_lost":
            return "track", -len(event.facts["sections"])
        case "restarted":
            return "track", -event.facts["erased"]
        case "delivered":
            return "deliveries", 1
    return None
