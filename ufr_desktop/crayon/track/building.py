"""Building track."""

from dataclasses import dataclass

from ufr_desktop.boards.model import Post, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import money
from ufr_desktop.crayon.actions import Build
from ufr_desktop.crayon.cards.event_cards import Effect
from ufr_desktop.crayon.cards.pieces import builders
from ufr_desktop.crayon.cards.restrictions import because, restrictions
from ufr_desktop.crayon.events import FerryHeld, TrackBuilt
from ufr_desktop.crayon.prices import Race, section_price
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track import access, blocking, ferries
from ufr_desktop.crayon.track.network import owners_at
from ufr_desktop.crayon.view import Plan, View

CITY_STARTS = 2  # ID-18, ER-21


@dataclass(frozen=True)
class BuildPlan(Plan):
    prices: tuple[int, ...] = ()  # of each section; `cost` adds the bribe
    bribe: int = 0


def price(view: View, company: int, realm: Realm, start: Post, to: Post) -> int:
    """What this company would pay for the section now."""
    board, builder = view.boards[realm], view.table.companies[company]
    held = to in board.ferry_at and ferries.holds(builder, board.ferry_at[to])
    return section_price(board, start, to, builders(builder, realm), held)


def can_start_at(view: View, company: int, realm: Realm, post: Post) -> bool:
    """ID-17, ID-23, ID-54, ER-20: own track, a major city, or the far end of a tunnel or held ferry."""
    board, land = view.boards[realm], view.table.lands[realm]
    if post in board.major_at or company in owners_at(board, land, post):
        return True
    if post in board.tunnel_end:
        return company in owners_at(board, land, board.tunnel_end[post])
    return post in board.ferry_at and ferries.holds(view.table.companies[company], board.ferry_at[post])


def barred_at(view: View, company: int, realm: Realm, post: Post) -> Refusal | None:
    """Why the company may have no new section at this milepost, whatever the weather."""
    ferry = view.boards[realm].ferry_at.get(post)
    refusal = ferries.no_place(view, company, ferry) if ferry else None
    return refusal or access.barred_at(view, realm, company, post, view.table.lands[realm].track)


def barred_gap(view: View, company: int, realm: Realm, a: Post, b: Post) -> Refusal | None:
    """Why the company may not build between these two mileposts, whatever the weather."""
    board, land, pair = view.boards[realm], view.table.lands[realm], section(a, b)
    dragon = realm is Realm.IRON_DRAGON
    if a in board.ferry_at and board.ferry_at[a].far(a) == b:
        return Refusal("ER-19", "The two ports of a ferry can never be joined by track.")
    if pair not in board.gaps:
        return Refusal("ID-16" if dragon else "ER-1", "Track joins neighbouring land mileposts only.")
    if board.inside_city(a, b):
        return Refusal("ID-19" if dragon else "ER-22", "Nothing is built inside a major city.")
    if pair in land.track:
        return Refusal("ID-20" if dragon else "ER-23", "There is track there already.")
    if pair in land.washouts and land.washouts[pair].owner != company:
        owner = view.name(land.washouts[pair].owner)
        return Refusal("ID-24" if dragon else "ER-63", f"For now only {owner} may rebuild that section.")
    return None


def check_build(view: View, action: Build) -> BuildPlan:
    if not action.sections:
        raise Refusal(view.cite("ID-17", "ER-20"), "Choose a section to build.")
    _require_work_allowed(view)
    trial = StateBuilder(view.boards, view.table)
    prices = []
    for start, to in action.sections:
        _require_buildable(trial, start, to)
        prices.append(price(trial, view.me, view.realm, start, to))
        lay(trial, start, to)
    underground = any(view.board.posts[to].underground for _, to in action.sections)
    bribe = money.bribe_due(view.company) if underground and not view.play.bribed_building else 0  # ID-57
    cost = sum(prices) + bribe
    what = "With the bribe, this track" if bribe else "This track"
    money.require_allowance(view, cost, what)
    money.require_cash(view, cost, what, action.borrow)
    if refusal := blocking.refusal(view, view.me, view.realm, action.sections):
        raise refusal
    return BuildPlan(cost, tuple(prices), bribe)


def build(builder: StateBuilder, action: Build, plan: BuildPlan) -> None:
    money.borrow_for(builder, plan.cost)
    money.spend_allowance(builder, plan.cost - plan.bribe, "build")
    if plan.bribe:
        money.pay_bribe(builder)
        builder.set_play(bribed_building=True, spent=builder.play.spent + plan.bribe)
    held = builder.railway.ferries
    for start, to in action.sections:
        lay(builder, start, to)
    count, end = counted(len(action.sections), "section"), builder.board.place(action.sections[-1][1])
    builder.emit(
        TrackBuilt(sections=action.sections, cost=plan.cost),
        f"{builder.company.name} builds {count} to {end} for {builder.money(plan.cost)}.",
    )
    for ferry in builder.railway.ferries[len(held) :]:
        builder.emit(FerryHeld(ferry), f"{builder.company.name} now holds the {ferry} ferry.")


def lay(builder: StateBuilder, start: Post, to: Post) -> None:
    """Put one section on the board, unpaid."""
    land, pair = builder.land, section(start, to)
    builder.set_land(track={**land.track, pair: builder.me})
    if pair in land.washouts:
        builder.set_land(
            washouts={other: washout for other, washout in land.washouts.items() if other != pair}
        )
    if start in builder.board.major_at:
        builder.set_play(city_starts=builder.play.city_starts + 1)
    ferry = builder.board.ferry_at.get(to)
    if ferry and not ferries.holds(builder.company, ferry):  # ER-38
        builder.set_railway(ferries=(*builder.railway.ferries, ferry.name))


def _require_work_allowed(view: View) -> None:
    """ID-72, ER-65."""
    banned = restrictions(view)
    banned.forbid(Effect.FOREMAN_STRIKE, "nobody may build track.")
    for effect in (Effect.ROGUE_MAGIC, Effect.WILDCAT):
        if banned.drawers.get(effect) == view.me:
            banned.forbid(effect, "you may build no track.")


def _require_buildable(view: View, start: Post, to: Post) -> None:
    me, realm, board = view.me, view.realm, view.board
    if refusal := barred_gap(view, me, realm, start, to):
        raise refusal
    if not can_start_at(view, me, realm, start):
        raise Refusal(view.cite("ID-17", "ER-20"), "Start from your own track or from a major city.")
    if start in board.major_at and view.play.city_starts >= CITY_STARTS:
        raise Refusal(view.cite("ID-18", "ER-21"), "Only 2 sections a turn may start from major cities.")
    if builders(view.company, realm) is Race.TROLL and not board.posts[to].underground:
        raise Refusal("ID-41", "A Troll foreman builds only underground.")
    if card := restrictions(view).stops_building(start, to):
        if card.floods:
            raise because(card, "that river cannot be bridged now.", view.cite("ID-68", "ER-63"))
        raise because(card, "nothing can be built there now.", view.cite("ID-70", "ER-62"))
    if refusal := barred_at(view, me, realm, start) or barred_at(view, me, realm, to):
        raise refusal
