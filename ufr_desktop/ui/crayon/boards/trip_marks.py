"""A trip on the board. Built track, track to build, rented track and sea legs each have their own look."""

from ufr_desktop.boards.model import Post, section
from ufr_desktop.crayon.plans.forecast import Forecast, LegKind
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.search.line_planner import Sections
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.crayon.order_words import arrival_words
from ufr_desktop.ui.crayon.side import RealmSide


def line_marks(side: RealmSide, sections: Sections, now: int) -> list[Mark]:
    """Sections as unbroken runs, solid for the first `now` of them."""
    runs: list[tuple[int, list[Post]]] = []
    for index, (start, to) in enumerate(sections):
        if runs and runs[-1][1][-1] in (start, to):
            runs[-1][1].append(to if runs[-1][1][-1] == start else start)
        else:
            runs.append((index, [start, to]))
    return [marks.LineMark(tuple(posts), side.colour, max(now - first, 0)) for first, posts in runs]


def trip_marks(side: RealmSide, trip: TripOrders, expected: Forecast) -> list[Mark]:
    shown = line_marks(side, expected.sections, 0)
    to_build = {section(*pair) for pair in expected.sections}
    for leg in expected.legs:
        if leg.kind is LegKind.SEA:
            shown.append(marks.SeaMark(leg.posts))
        elif leg.kind is LegKind.RENTED:
            shown.append(marks.RentedMark(leg.posts, side.colour))
        elif leg.kind is LegKind.BUILT and section(*leg.posts[:2]) not in to_build:
            shown.append(marks.RouteMark(leg.posts, side.colour))
    numbers: dict[Post, list[str]] = {}
    for number, stop in enumerate(trip.stops, start=1):
        city = side.board.city_at.get(stop.post)
        numbers.setdefault(city.centre if city and stop.whole_city else stop.post, []).append(str(number))
    for post, calls in numbers.items():
        first = expected.arrivals[0] if calls == ["1"] and expected.arrivals else None
        words = f"1 · {arrival_words(side, first.turn)}" if first else ", ".join(calls)
        shown.append(marks.Tag(post, words, side.colour))
    return shown
