"""A call at a city off the way, for a spare load that the next cards are likely to pay for."""

from collections.abc import Iterator

from ufr_desktop.bots.crayon.graph.mileage import mileage_of
from ufr_desktop.bots.crayon.touring.jobs import Deed, JobStop, strikes
from ufr_desktop.bots.crayon.touring.tours import Search, Tour

_HOPE = 2.0  # a spare load may wait for several cards


def with_call(search: Search, tour: Tour) -> Tour:
    """The best of the tour as it is and with one call, before it draws its first card."""
    found = [tour]
    for _, index, city in sorted(_likely(search, tour), reverse=True)[: search.style.calls]:
        stops = (*tour.stops[:index], JobStop(Deed.VISIT, city), *tour.stops[index:])
        search.measure_to([city])
        if rated := search.rate(stops, tour.uses, tour.aboard):
            found.append(search.complete(rated))
    return max(found, key=lambda tour: tour.score)


def _likely(search: Search, tour: Tour) -> Iterator[tuple[float, int, str]]:
    """Each with a hopeful guess at its gain, and the stop before which it is made."""
    view, style, graph, gains = search.legs.view, search.style, search.travel_graph, search.side_gains
    first = next(gains.keeping(tour.stops, tour.legs, tour.aboard, search.outlook.slots), None)
    if tour.wins or view.train.at is None or view.train.aboard or first is None or not first.room:
        return
    least = first.worths[first.goods[-1]] if len(first.goods) == first.room else 0.0
    mileage, closed, step = mileage_of(view, view.realm), strikes(view), search.outlook.turn / graph.speed
    count = next(index for index, stop in enumerate(tour.stops, start=1) if stop.card)
    places = [
        mileage.city_near(post) for post in (view.train.at, *(graph.post(leg.end) for leg in tour.legs))
    ]
    for name, city in mileage.index.items():
        goods = (good for good in view.board.cities[name].goods if view.land.supply[good])
        best = max((first.worths[good] for good in goods if good not in first.goods), default=0.0)
        if best > least and name not in closed:
            away = mileage.steps[city]
            detour, index = min(
                (away[places[at]] + away[places[at + 1]] - mileage.steps[places[at], places[at + 1]], at)
                for at in range(count)
            )
            cost = step * detour + style.spur * gains.worths.spurs[city] / 2
            gain = _HOPE * style.spares * (best - least) - cost
            if gain > 0 and detour < away[places[count]]:  # or the load can be fetched once the card is seen
                yield float(gain), index, name
