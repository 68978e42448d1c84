"""The track that a way lacks, in the order in which the train needs it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ufr_desktop.boards.model import Post, section
from ufr_desktop.crayon.cards.pieces import builders
from ufr_desktop.crayon.plans.ways import Hop, gaps, unbuilt
from ufr_desktop.crayon.prices import section_price
from ufr_desktop.crayon.search.line_planner import Sections
from ufr_desktop.crayon.track import building
from ufr_desktop.crayon.track.network import posts_touched
from ufr_desktop.crayon.view import View


class Work(NamedTuple):
    """A section to build."""

    start: Post
    end: Post
    price: int
    hop: int  # the first that needs it


def works_for(view: View, hops: Sequence[Hop], feeder: Sections = (), line: Sections = ()) -> list[Work]:
    """Each from the end that is legal and cheaper. Track with nothing to start from may hang on `line`."""
    board, works = view.board, list[Work]()
    reached: set[Post] = set()
    held = {port for port, ferry in board.ferry_at.items() if ferry.name in view.railway.ferries}
    # Asking the rules is slow, and track can start only where there is some, or at one of these.
    touched = posts_touched(view.land, view.me).union(board.major_at, board.tunnel_end, board.ferry_at)
    race, laid = builders(view.company, view.realm), set[int]()

    def anchored(post: Post) -> bool:
        return post in reached or (post in touched and building.can_start_at(view, view.me, view.realm, post))

    def price(start: Post, end: Post) -> int:
        return section_price(board, start, end, race, end in held)

    def add(start: Post, end: Post, hop: int) -> None:
        if section(start, end) in laid:
            return
        if anchored(end) and (not anchored(start) or price(end, start) < price(start, end)):
            start, end = end, start
        works.append(Work(start, end, price(start, end), hop))
        laid.add(section(start, end))
        reached.update((start, end, board.tunnel_end.get(end, end)))
        if end in board.ferry_at:
            held.update(board.ferry_at[end].ports)
            reached.update(board.ferry_at[end].ports)

    adrift: list[tuple[int, Hop]] = []  # these wait for a later section to reach an anchor
    missing = list(_missing(view, hops))
    for pair in feeder if missing else ():
        if unbuilt(view, *pair):
            add(*pair, missing[0][0])
    for index, hop in missing:
        adrift.append((index, hop))
        if anchored(hop[0]) or anchored(hop[1]):
            for _, waiting in reversed(adrift):
                add(*waiting, adrift[0][0])
            adrift = []
    if any(post in pair for pair in line for _, hop in adrift for post in hop):
        for pair in line:
            if unbuilt(view, *pair):
                add(*pair, adrift[0][0])
    first = adrift[0][0] if adrift else 0
    while adrift:  # the referee refuses those that have no anchor, and the trip is planned again
        entry = next((entry for entry in adrift if any(map(anchored, entry[1]))), adrift[0])
        adrift.remove(entry)
        add(*entry[1], first)
    return works


def _missing(view: View, hops: Sequence[Hop]) -> Iterator[tuple[int, Hop]]:
    seen = set()
    for index, hop in gaps(view, hops):
        if section(*hop) not in seen:
            seen.add(section(*hop))
            yield index, hop
