"""Each person sees a hint in a few turns, and then no more."""

from ufr_desktop.crayon.options import COLOURS
from ufr_desktop.session.seats import partner_name
from ufr_desktop.ui.controller import Controller

_SHOWINGS = 3
_BY_PERSON = "crayon/hints_by_person"
_OWNERS = "crayon/hints_seen"  # of someone who plays alone and gives no name
_MOST_PEOPLE = 200  # those who have been away longest are forgotten


class Hints:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller
        self._shown: dict[tuple[str, str], int] = {}  # the turn in which a person last saw a hint
        self._unnamed: dict[str, dict[str, int]] = {}  # tomorrow's "Red" is someone else

    def due(self, person: str, hint: str, turn: int) -> bool:
        if not hint or not self._controller.preferences.hints:
            return False
        key = hint[:24]
        if self._shown.get((person, key)) == turn:
            return True
        seen = self._seen(person)
        if seen.get(key, 0) >= _SHOWINGS:
            return False
        self._shown[person, key] = turn
        self._keep(person, {**seen, key: seen.get(key, 0) + 1})
        return True

    def _seen(self, person: str) -> dict[str, int]:
        preferences = self._controller.preferences
        if _is_named(person):
            seen: object = preferences.get(_BY_PERSON, dict[str, object]()).get(person.casefold())
        else:
            seen = preferences.get(_OWNERS, {}) if self._alone else self._unnamed.get(person)
        return (
            {key: count for key, count in seen.items() if type(count) is int}
            if isinstance(seen, dict)
            else {}
        )

    def _keep(self, person: str, seen: dict[str, int]) -> None:
        preferences = self._controller.preferences
        if _is_named(person):
            everyone = preferences.get(_BY_PERSON, dict[str, object]())
            everyone.pop(person.casefold(), None)
            preferences.put(_BY_PERSON, dict([*everyone.items(), (person.casefold(), seen)][-_MOST_PEOPLE:]))
        elif self._alone:
            preferences.put(_OWNERS, seen)
        else:
            self._unnamed[person] = seen

    @property
    def _alone(self) -> bool:
        return len({self._controller.person(*seat) for seat in self._controller.held}) == 1


def _is_named(person: str) -> bool:
    return person.removesuffix(partner_name("")).casefold() not in COLOURS
