"""The way from the train through a trip's stops: as it was planned, or else over the track that exists."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ufr_desktop.boards.model import Board, Post, Terrain, section
from ufr_desktop.crayon.plans.model import TripOrders, TripStop
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.search.routes import Halt, ProposedRoute, Router
from ufr_desktop.crayon.trains.movement import Rails
from ufr_desktop.crayon.view import View

Way = tuple[Post, ...]  # with both its ends
Hop = tuple[Post, Post]


def afloat(board: Board, post: Post) -> bool:
    return board.posts[post].terrain is Terrain.SEA


def by_sea(board: Board, start: Post, end: Post) -> bool:
    return afloat(board, start) or afloat(board, end)


def by_ferry(board: Board, start: Post, end: Post) -> bool:
    return start in board.ferry_at and board.ferry_at[start].far(start) == end


def unbuilt(view: View, start: Post, end: Post) -> bool:
    return any(gaps(view, [(start, end)]))


def gaps(view: View, hops: Iterable[Hop]) -> Iterator[tuple[int, Hop]]:
    """Those that are `unbuilt`, each with its index."""
    board, track = view.board, view.land.track
    for index, (start, end) in enumerate(hops):
        pair = section(start, end)
        if pair not in track and pair in board.gaps and not board.inside_city(start, end):
            yield index, (start, end)


def planned_gaps(view: View, trip: TripOrders) -> Iterator[Hop]:
    return (hop for stop in trip.stops for _, hop in gaps(view, pairwise(stop.way)))


def landlord(rails: Rails, start: Post, end: Post) -> int | None:
    """ID-29, ER-32, ER-45: the rival who is paid for this step."""
    if by_ferry(rails.board, start, end):
        owners = rails.ferry_owners(rails.board.ferry_at[start])
        return owners[0] if owners and all(map(rails.charges, owners)) else None
    owner = rails.track.get(section(start, end))
    return owner if owner is not None and rails.charges(owner) else None


def landlords(rails: Rails, way: Way) -> tuple[int, ...]:
    """All who are paid on that way."""
    return tuple(sorted({owner for hop in pairwise(way) if (owner := landlord(rails, *hop)) is not None}))


def ways_of(view: View, trip: TripOrders) -> list[Way]:
    """One for each stop in turn, as far as there is one."""
    board, ways = view.board, list[Way]()
    at, behind, sails = view.train.at, view.train.came_from, False
    for stop in trip.stops:
        way: Way | None
        if at is None:
            way = stop.way or (stop.post,)
        elif sails and (course := seafaring.course(board, at, stop.post)):
            way = (at, *course)
        elif not ways:
            way = planned_way(view, stop) or _posts(found_route(view, trip, stop))
        else:
            start = Halt(at, behind, 1, 0, before=Halt(at, behind, 0, 0))
            way = _from(view, stop, at, behind) or _posts(found_route(view, trip, stop, start))
            way = way and way[way.index(at) :]
        if not way:
            break
        ways.append(way)
        at, behind = way[-1], way[-2] if len(way) > 1 else behind
        sails = any(errand.kind == "board" for errand in stop.errands)
    return ways


def hops_of(ways: list[Way]) -> list[Hop]:
    return [hop for way in ways for hop in pairwise(way)]


def planned_way(view: View, stop: TripStop) -> Way | None:
    """What is left of the way to the first stop, if the train can follow it from where it is."""
    train = view.train
    assert train.at is not None
    if train.aboard and train.at not in stop.way:
        return _from_the_sea(view.board, stop.way, train.at)
    return _from(view, stop, train.at, train.came_from)


def voyage_ahead(view: View, trip: TripOrders) -> Way:
    """From the train to the port where it is to land, if it is at sea or about to be. Else empty."""
    board, ways = view.board, ways_of(view, TripOrders(trip.stops[:1]))
    if not ways or len(ways[0]) < 2 or not by_sea(board, *ways[0][:2]):
        return ()
    ashore = (index for index, post in enumerate(ways[0]) if index and not afloat(board, post))
    return ways[0][: next(ashore, len(ways[0])) + 1]


def found_route(
    view: View, trip: TripOrders, stop: TripStop, start: Halt | None = None
) -> ProposedRoute | None:
    """Over the track that exists, and what the trip is to build."""
    planned = (*trip.line, *planned_gaps(view, trip))
    return Router(view, view.me, view.realm, stop.fast, planned, start).route(stop.goals(view.board))


def turns_back(view: View, way: Way, behind: Post | None) -> bool:
    """ID-27, ER-30: the way begins by going back where the train may not."""
    if len(way) < 2 or way[1] != behind or by_sea(view.board, way[0], way[1]):
        return False
    rails = Rails(view, view.me, view.realm)
    return not rails.may_reverse(way[0]) and not rails.dead_end(way[0], behind)


def _from(view: View, stop: TripStop, at: Post, behind: Post | None) -> Way | None:
    board, way, goals = view.board, stop.way, stop.goals(view.board)
    if at in goals:
        return (at,)
    if not way or way[-1] not in goals:
        return None
    if at not in way:
        return _across_city(board, at, way)
    passed = [index for index, hop in enumerate(pairwise(way), start=1) if hop == (behind, at)]
    way = way[passed[-1] if passed else way.index(at) :]
    may_backtrack = view.options.backtracking and not Rails(view, view.me, view.realm).dragon  # ER-76
    return None if turns_back(view, way, behind) and not may_backtrack else way


def _across_city(board: Board, at: Post, way: Way) -> Way | None:
    """The train stands in the major city that the way starts from, but not on the way."""
    inside = [index for index, post in enumerate(way[:3]) if board.inside_city(at, post)]
    if not inside:
        return None
    way = way[inside[-1] :]
    return (at, *way) if way[0] in board.neighbours[at] else (at, board.major_at[at].centre, *way)


def _from_the_sea(board: Board, way: Way, at: Post) -> Way | None:
    """The ship is off its course, as after a storm."""
    for index, (start, end) in enumerate(pairwise(way), start=1):
        if afloat(board, start) and end in board.ports:
            course = seafaring.course(board, at, end)
            return None if course is None else (at, *course, *way[index + 1 :])
    return None


def _posts(route: ProposedRoute | None) -> Way | None:
    return route.posts if route else None
