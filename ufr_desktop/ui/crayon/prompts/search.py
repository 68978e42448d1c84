"""Finding a city, port or good by name, whatever the accents or case."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from ufr_desktop.boards.model import Post
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import folded
from ufr_desktop.crayon.view import View
from ufr_desktop.ui.crayon.prompt import Choice, Prompt
from ufr_desktop.ui.crayon.prompts.pages import back
from ufr_desktop.ui.crayon.side import RealmSide

_MOST = 10


class Found(Struct, frozen=True):
    name: str
    icon: str
    posts: dict[Realm, tuple[Post, ...]]  # a good has its sources, on both boards
    good: bool = False


def find(view: View, first: Realm, query: str) -> list[Found]:
    """Whole names first, then those that begin with the query; this realm before the other."""
    realms = sorted(view.options.realms, key=lambda realm: realm is not first)
    everything: dict[str, Found] = {}
    for realm in realms:
        board = view.boards[realm]
        places = [(city.name, "pin", city.centre) for city in board.cities.values()]
        for port, name in board.ports.items():
            city = board.city_at.get(port)
            if city is None or city.major:
                places.append((f"{name} port" if name in board.cities else name, "anchor", port))
        for name, icon, post in places:
            everything[f"{realm}/{name}"] = Found(name, icon, {realm: (post,)})
        for good in board.goods.values():
            posts = {
                shown_realm: tuple(
                    city.centre
                    for city in view.boards[shown_realm].cities.values()
                    if any(view.boards[shown_realm].goods[name].symbol == good.symbol for name in city.goods)
                )
                for shown_realm in realms
            }
            everything.setdefault(good.name, Found(good.name, good.symbol, posts, good=True))
    wanted = folded(query)
    hits = [found for found in everything.values() if wanted and wanted in folded(found.name)]
    return sorted(
        hits, key=lambda found: (folded(found.name) != wanted, not folded(found.name).startswith(wanted))
    )


def page(side: RealmSide, show: Callable[[RealmSide, Found], object]) -> Prompt:
    hits = find(side.view, side.realm, side.query)[:_MOST]
    choices = [Choice(hit.name, partial(show, side, hit), icon=hit.icon) for hit in hits]
    main = Choice(f"Show\n{hits[0].name}", choices[0].do, "Enter", "search") if hits else None
    text = "Nothing has that name." if side.query and not hits else ""
    return Prompt("Find", text, [*choices, back(side)], main, search=True)
