"""What the rivals' public moves mean for a plan: fees to earn, places to take in time, and a race."""

import dataclasses
import math
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ufr_desktop.boards.model import Post
from ufr_desktop.bots.crayon.levels import LEVELS, CrayonStyle
from ufr_desktop.bots.crayon.touring.outlook import CrayonOutlook, income
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import goal, money
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.plans.ways import planned_gaps
from ufr_desktop.crayon.state import SPENDING
from ufr_desktop.crayon.track import access, ferries
from ufr_desktop.crayon.track.network import cities_joined, posts_touched
from ufr_desktop.crayon.view import View

NEAR_WIN = 8  # turns
_CITY_PRICE = 25  # of joining one more, usually
_HIDDEN_SHORTFALL = 60  # of a rival whose cash is private, once it has joined its cities


def watching(view: View, style: CrayonStyle, outlook: CrayonOutlook) -> CrayonOutlook:
    if not style.watches_rivals:
        return outlook
    calls = Counter(city for rival in _rivals(view) for city in _wanted_cities(view, rival))
    fees = {city: style.rent * money.TRACK_FEE * count for city, count in calls.items()}
    return dataclasses.replace(outlook, fees=fees, deadline=deadline(view))


def duelling(view: View, style: CrayonStyle) -> CrayonStyle:
    """With only one rival, a fee counts twice: all that it gains is lost."""
    if not style.watches_rivals or len(_rivals(view)) != 1:
        return style
    return replace(style, fee=2 * style.fee, hiring=1.5 * style.hiring, rent=2 * style.rent)


def deadline(view: View) -> float:
    """The turns until a rival is likely to win, if one is about to."""
    soonest = min((turns_to_win(view, rival) for rival in _rivals(view)), default=math.inf)
    return soonest if soonest <= NEAR_WIN else math.inf


def turns_to_win(view: View, rival: int) -> float:
    if rival in view.table.qualified:
        return 0.0
    if goal.owes_delivery_across(view, rival):
        return math.inf
    return max(_turns_in(view, rival, realm) for realm in view.options.realms)


def in_time(view: View, style: CrayonStyle, trip: TripOrders) -> TripOrders:
    """Its track is built ahead of need in the opening rounds, and where a rival could take the last place."""
    if not style.watches_rivals:
        return trip
    posts = {post for hop in planned_gaps(view, trip) for post in hop}
    early = view.opening or any(_contested(view, post) for post in posts if post in access.places(view.board))
    return replace(trip, build_ahead=early)


def _contested(view: View, post: Post) -> bool:
    """ID-21, ER-24, ER-39: one place is left, and it is a ferry's or in a city that a rival's cards name."""
    board, place = view.board, access.places(view.board)[post]
    ferry = board.ferry_at.get(post)
    present = set(ferries.holders(view, ferry) if ferry else place.owners(view.land.track))
    if view.me in present or place.companies is None or len(present) != place.companies - 1:
        return False
    absent = [rival for rival in _rivals(view) if rival not in present]
    return any(ferry or place.name in _wanted_cities(view, rival) for rival in absent)


def _rivals(view: View) -> list[int]:
    return [company for company in view.active if company != view.me]


def _wanted_cities(view: View, rival: int) -> Iterator[str]:
    """Those on its cards, and the only sources of its loads, at which it has no track."""
    board, railway = view.board, view.table.companies[rival].railways.get(view.realm)
    served = posts_touched(view.land, rival)
    for card in railway.hand if railway else ():
        for demand in board.cards[card]:
            sources = board.sources[demand.load]
            for city in (board.cities[demand.city], *(sources if len(sources) == 1 else ())):
                if served.isdisjoint(city.posts):
                    yield city.name


def _turns_in(view: View, rival: int, realm: Realm) -> float:
    target, railway = goal.target(view, realm), view.table.companies[rival].railways.get(realm)
    if railway is None:
        return math.inf
    cash = view.purse(rival, SPENDING[realm])
    short = min(_HIDDEN_SHORTFALL, target.cash) if cash is None else target.cash + railway.debt - cash
    style = LEVELS["hard"][realm]
    rate = style.mature * income(view, realm, style, railway.train.kind)
    if short > NEAR_WIN * rate:
        return math.inf
    apart = max(target.cities - len(cities_joined(view, rival, realm)), 0)
    if cash is None and apart:
        return math.inf
    return max((short + apart * _CITY_PRICE) / rate, apart * _CITY_PRICE / money.BUILD_LIMIT)
