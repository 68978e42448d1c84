"""The spare loads that `hard` would take on the way, as errands of an advised trip."""

from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.assist.crayon.coach.position import Position
from ufr_desktop.bots.crayon.moves.spares import Spares
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.plans.model import Errand, TripOrders, TripStop
from ufr_desktop.crayon.plans.upkeep import good_of
from ufr_desktop.crayon.state import Load
from ufr_desktop.crayon.view import View

Spot = tuple[int, int]  # a stop, and a place on the way to it


def with_spares(position: Position, trip: TripOrders) -> tuple[TripOrders, list[str]]:
    """With their names. They fill the slots that are free until a card is drawn, and cost no step."""
    view = position.view
    if view.train.at is None or view.train.aboard:
        return trip, []
    spares = Spares(position.books, position.judgement.planner.following(trip))
    offered = dict(_on_offer(view, trip))
    calls: dict[Spot, tuple[Errand, ...]] = {}
    swaps = list(spares.swaps(offered))
    for new, old in swaps:
        drop = (Errand("drop", good_of(view, old, view.realm)),) if old else ()
        calls[offered[new]] = (*calls.get(offered[new], ()), *drop, Errand("pick up", new.good))
    stops = list(trip.stops)
    for (index, step), errands in sorted(calls.items(), reverse=True):
        stops[index : index + 1] = _calling(view, stops[index], step, errands)
    return replace(trip, stops=tuple(stops)), [new.good for new, _ in swaps]


def _on_offer(view: View, trip: TripOrders) -> Iterator[tuple[Load, Spot]]:
    """In the order in which the train comes to them. A trip that draws no card has none."""
    last, struck = trip.first_delivery, restrictions(view).struck
    if last is None:
        return
    for index, stop in enumerate(trip.stops[: last + 1]):
        end = view.board.city_at.get(stop.post) if index == last else None
        cities = {view.board.city_at.get(post): step for step, post in reversed(list(enumerate(stop.way)))}
        for city, step in reversed(cities.items()):
            if city and city is not end and city.name not in struck and (step or not index):
                goods = (good for good in city.goods if view.land.supply[good] > 1)
                yield from ((Load(good, view.realm), (index, step)) for good in goods)


def _calling(view: View, stop: TripStop, step: int, errands: tuple[Errand, ...]) -> list[TripStop]:
    city = view.board.city_at[stop.way[step]]
    if city is view.board.city_at.get(stop.post):
        return [replace(stop, errands=errands + stop.errands)]
    call = TripStop(city.centre, errands, True, rivals=stop.rivals, way=stop.way[: step + 1])
    return [call, replace(stop, way=stop.way[step:])]
