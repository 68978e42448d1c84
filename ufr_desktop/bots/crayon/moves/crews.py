"""Choosing a foreman."""

from collections.abc import Iterable, Sequence

from ufr_desktop.boards.model import Post, ends
from ufr_desktop.bots.crayon.graph.backbone import Backbone
from ufr_desktop.bots.crayon.graph.board_arrays import BoardArrays, arrays_of
from ufr_desktop.bots.crayon.levels import CrayonStyle
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import FOREMEN, race_of
from ufr_desktop.crayon.plans.works import Work
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.track import foremen
from ufr_desktop.crayon.view import View

_LATER = 0.5  # the weight of the backbone, which is built later and may run elsewhere
_MARGIN = 2


def saved_on(sections: Iterable[tuple[Post, Post]], race: Race | None, arrays: BoardArrays) -> int:
    """ID-41: what a foreman of this people takes off the price of those sections."""
    pairs = [(arrays.node[start], arrays.node[end]) for start, end in sections]
    return arrays.price(pairs, None) - arrays.price(pairs, race)


def saved_now(view: View, race: Race | None, works: Sequence[Work]) -> int:
    return saved_on(((work.start, work.end) for work in works), race, arrays_of(view.board))


def saved_later(view: View, race: Race | None, backbone: Backbone) -> int:
    """On what is left of the track between the major cities."""
    later = (ends(pair) for pair in backbone.prices if pair not in view.land.track)
    return saved_on(later, race, arrays_of(view.board))


def savings(view: View, race: Race | None, works: Sequence[Work], backbone: Backbone) -> float:
    """What a foreman of this people takes off the track in view. A Troll would stop most of it."""
    if race is Race.TROLL:
        return -100
    return saved_now(view, race, works) + _LATER * saved_later(view, race, backbone)


def better_foreman(
    view: View, style: CrayonStyle, works: Sequence[Work], backbone: Backbone, spare: float
) -> do.Action | None:
    """ID-43. A foreman is hired before the turn's track, when he would save more than he costs."""
    present = race_of(view.company)
    if view.realm is not Realm.IRON_DRAGON:
        return None
    if present is not Race.TROLL and (view.play.spent or not works or not style.hires_foremen):
        return None
    worth = {race: savings(view, race, works, backbone) for race in Race}
    now = worth[present] if present else 0
    offers: list[tuple[float, int, do.Action]] = [
        (worth[FOREMEN[name]], foremen.PICK_PRICE, do.PickForeman(name)) for name in foremen.for_hire(view)
    ]
    if discards := view.table.foreman_discards:
        offers.append((worth[FOREMEN[discards[-1]]], foremen.DRAW_PRICE, do.DrawForeman(from_discards=True)))
    for saved, price, action in sorted(offers, key=lambda offer: offer[1] - offer[0]):
        affordable = price <= spare or present is Race.TROLL
        if saved - now > price + _MARGIN and affordable and referee.allowed(view, action):
            return action
    return None
