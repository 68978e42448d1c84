"""Remembering searches of the EuroRails board, which previews and bots repeat for one position."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.view import View

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class _Position:
    facts: Hashable
    view: View = field(compare=False)


def _position(view: View) -> _Position:
    land = view.table.lands[Realm.EURORAILS]
    companies = tuple(
        (
            company.resigned,
            company.duty,
            railway.ferries if (railway := company.railways.get(Realm.EURORAILS)) else (),
        )
        for company in view.table.companies
    )
    track = (tuple(land.track.items()), tuple(land.washouts.items()))
    return _Position((view.boards[Realm.EURORAILS], track, land.events, companies), view)


def remembered(search: Callable[Concatenate[View, P], T]) -> Callable[Concatenate[View, P], T]:
    """For a search that reads only EuroRails' track, events and ferry places, and who is still playing."""

    @lru_cache(maxsize=64)
    def recall(position: _Position, *args: Any, **named: Any) -> T:
        return search(position.view, *args, **named)

    @wraps(search)
    def remembering(view: View, /, *args: P.args, **named: P.kwargs) -> T:
        return recall(_position(view), *args, **named)  # type: ignore[arg-type]

    return remembering
