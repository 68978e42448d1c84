"""Track that would wall a rival off: the tests that look beyond one place (ID-22, ID-83, ER-27)."""

from __future__ import annotations

import dataclasses
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from ufr_desktop.boards.model import Board, City, Post, Section, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import goal
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track import access, ferries
from ufr_desktop.crayon.track.access import AccessLimit, Track, places
from ufr_desktop.crayon.view import View

if TYPE_CHECKING:
    from ufr_desktop.crayon.track.reach import BuildingReach

Sections = Sequence[tuple[Post, Post]]


def refusal(view: View, company: int, realm: Realm, sections: Sections) -> Refusal | None:
    """Why the company may not add these sections. Only what they make worse counts."""
    board, after = view.boards[realm], _with_built(view, company, realm, sections)
    if any(post in board.tunnel_end for pair in sections for post in pair):
        for rival in sorted(access.without_tunnel(after, realm) - access.without_tunnel(view, realm)):
            return Refusal("ID-22", f"That would leave {view.name(rival)} no way through any tunnel.")
    same_ferries = after.table.companies == view.table.companies
    track = after.table.lands[realm].track
    if same_ferries and _can_be_passed(board, track, sections):
        return None
    reason = _place_cut_off(view, after, realm) or _goal_denied(view, after, realm)
    return Refusal("ID-83" if realm is Realm.IRON_DRAGON else "ER-27", reason) if reason else None


def first_refused(view: View, company: int, realm: Realm, sections: Sections) -> tuple[Post, Post] | None:
    """The section that would close the wall, if these do."""

    def refused(last: int) -> bool:
        return refusal(view, company, realm, sections[: last + 1]) is not None

    if not refused(len(sections) - 1):
        return None
    return sections[bisect_left(range(len(sections) - 1), True, key=refused)]


def _with_built(view: View, company: int, realm: Realm, sections: Sections) -> View:
    board, after = view.boards[realm], StateBuilder(view.boards, view.table)
    laid = {section(*pair): company for pair in sections if section(*pair) in board.gaps}
    after.set_land(realm, track=laid | view.table.lands[realm].track)
    for ferry in (board.ferry_at[to] for _, to in sections if to in board.ferry_at):
        builder = after.table.companies[company]
        if realm in builder.railways and not ferries.holds(builder, ferry):  # ER-38
            after.set_railway(company, realm, ferries=(*builder.railways[realm].ferries, ferry.name))
    return after


def _place_cut_off(before: View, after: View, realm: Realm) -> str | None:
    """Enough of the absent companies must be able to reach each place."""
    board, reach = after.boards[realm], _reach(after, realm)

    def worse(place: AccessLimit) -> bool:
        missing = reach.shortfall(place)
        return missing > 0 and missing > _reach(before, realm).shortfall(place)

    for place in dict.fromkeys(places(board).values()):
        if worse(place) and worse(_as_the_board_allows(board, place)):
            return f"That would cut another company off from {place.name}."
    return None


def _goal_denied(before: View, after: View, realm: Realm) -> str | None:
    """Each company must be able to join as many major cities as the goal asks for."""
    needed, reach = goal.target(after, realm).cities, _reach(after, realm)
    for company in after.active:
        kept = reach.joinable(company)
        if len(kept) < needed <= len(had := _reach(before, realm).joinable(company)):
            lost = tuple(city for city in had if city not in kept)
            if _has_room(after.boards[realm], tuple(kept), lost, len(after.active)):
                return f"That would leave {after.name(company)} no way to join {needed} major cities."
    return None


@lru_cache(maxsize=256)
def _as_the_board_allows(board: Board, place: AccessLimit) -> AccessLimit:
    """A place is owed no more lines than the empty board has room for, or nobody could build to it."""
    from ufr_desktop.crayon.track.necks import Necks

    return dataclasses.replace(place, guaranteed=Necks(board).lines_to(place))


@lru_cache(maxsize=64)
def _has_room(board: Board, these: tuple[City, ...], those: tuple[City, ...], companies: int) -> bool:
    from ufr_desktop.crayon.track.necks import Necks

    return Necks(board).lines_between(these, [city.centre for city in those], companies) == companies


def _reach(view: View, realm: Realm) -> BuildingReach:
    board, track = view.boards[realm], view.table.lands[realm].track
    full = {post: place for post, place in places(board).items() if place.full(track)}

    def shut(company: int) -> frozenset[Post]:
        ports = (port for port, ferry in board.ferry_at.items() if ferries.no_place(view, company, ferry))
        return frozenset(post for post, place in full.items() if place.full_for(track, company)).union(ports)

    return _searched(board, frozenset(track.items()), tuple((each, shut(each)) for each in view.active))


@lru_cache(maxsize=32)
def _searched(
    board: Board, track: frozenset[tuple[Section, int]], shut: tuple[tuple[int, frozenset[Post]], ...]
) -> BuildingReach:
    """Previews and computer players ask about one position many times."""
    from ufr_desktop.crayon.track.reach import BuildingReach

    return BuildingReach(board, dict(track), dict(shut))


def _can_be_passed(board: Board, track: Track, sections: Sections) -> bool:
    """Whether everyone can go round each new section, and round a place that it fills.

    If so, nobody's reach has changed. Nearly every build is cleared here, a step or two from itself.
    """
    import networkx as nx

    at = places(board)

    def open_to_all(post: Post) -> bool:
        return post not in at or not (post in board.ferry_at or at[post].full(track))

    def unbuilt(a: Post, b: Post) -> bool:
        return section(a, b) not in track and not board.inside_city(a, b)

    def beside(end: Post) -> list[Post]:
        return [end] if open_to_all(end) else [post for post in board.graph[end] if unbuilt(end, post)]

    country = nx.subgraph_view(board.graph, filter_node=open_to_all, filter_edge=unbuilt)
    for start, to in sections:
        near, far = beside(start), beside(to)
        if not near or not far or not all(post in country for post in near + far):
            return False
        if not all(nx.has_path(country, near[0], post) for post in near[1:] + far):
            return False
    return True
