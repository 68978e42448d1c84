"""What a click on a milepost would do, and how to show that beforehand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from ufr_desktop.assist.crayon.order_runner import Part
from ufr_desktop.assist.crayon.trips import usual_errands
from ufr_desktop.boards.model import Post, Terrain
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money, referee
from ufr_desktop.crayon.cards.pieces import SHIPS
from ufr_desktop.crayon.plans.model import Errand, TripStop
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.search.line_planner import ProposedLine, Sections, instalment
from ufr_desktop.crayon.search.routes import ProposedRoute
from ufr_desktop.crayon.state import PlayPhase, TaskKind
from ufr_desktop.crayon.track import building
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.board.marks import Mark
from ufr_desktop.ui.crayon import acting, landing_plan
from ufr_desktop.ui.crayon.boards.trip_marks import line_marks
from ufr_desktop.ui.crayon.order_words import arrival_words, errand_words, line_warnings, toll_words
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.widgets.theme import OXBLOOD


@dataclass
class Aim:
    marks: list[Mark] = field(default_factory=list)
    do: Callable[[], object] | None = None


def aim(side: RealmSide, post: Post, add: bool = False, bare: bool = False) -> Aim:
    """`add` makes it a waypoint or one more stop. `bare` leaves out the usual errands."""
    if side.deciding and not side.playing and side.stage is side:
        return _answer(side, post)
    if (
        side.other.stage is side
        and side.other is not side
        and (side.covered or side.place == side.other.place)
    ):
        return _answer(side.other, post)
    if side.railway is None:
        return _study_landing(side, post)
    if not side.may_plan:
        return Aim()
    train = side.railway.train
    if not (side.building or side.via):
        if train.at is None and side.playing and side.view.play.phase is PlayPhase.OPERATE:
            return _place(side, post, bare)
        if train.at is not None and (moving := _move(side, post, add, bare)):
            return moving
    return Aim() if side.board.posts[post].terrain is Terrain.SEA else _build(side, post, add)


def _stop(side: RealmSide, post: Post, earlier: tuple[TripStop, ...], bare: bool) -> TripStop:
    city = side.board.city_at.get(post)
    errands = usual_errands(side.view, side.company, side.realm, city, earlier) if city and not bare else ()
    inside = city is not None and side.railway is not None and side.railway.train.at in city.posts
    whole = city is not None and post == city.centre and (bool(earlier) or not inside)
    return TripStop(post, errands, whole, side.quickest)


def _is_at(side: RealmSide, stop: TripStop, post: Post) -> bool:
    return post in stop.goals(side.board)


def _later_stops(side: RealmSide, post: Post) -> tuple[TripStop, ...]:
    """What stays of the trip when a click sends the train there first: all but where earlier clicks led."""
    stops = side.orders.stops
    if any(_is_at(side, stop, post) for stop in stops):
        return stops[1:] if _is_at(side, stops[0], post) else stops
    return tuple(stop for stop in stops if stop.pinned or any(map(_lasting, stop.errands)))


def _lasting(errand: Errand) -> bool:
    return bool(errand.card) or errand.kind not in ("pick up", "drop", "board")


def _place(side: RealmSide, post: Post, bare: bool) -> Aim:
    if post not in side.board.city_at:
        return Aim([], partial(side.act, do.PlaceTrain(post)))
    first = side.orders.stops[0] if side.orders.stops else None
    own = first if first and _is_at(side, first, post) else None
    stop = own or replace(_stop(side, post, (), bare), whole_city=False)
    words = [
        f"Start in {side.board.place(post)}",
        *(errand_words(side, errand).capitalize() for errand in stop.errands),
    ]

    def place() -> None:
        side.run(Part.NEXT_STOP, replace(side.orders, stops=(stop, *_later_stops(side, post))))

    return Aim([marks.Glow(post, "\n".join(words), side.colour, "train")], place)


def _move(side: RealmSide, post: Post, add: bool, bare: bool) -> Aim | None:
    """None if the click is better read as a wish to build there."""
    earlier = side.orders.stops if side.adding or add else ()
    if len(side.journey) < len(earlier):
        return None
    own = None if earlier else next((stop for stop in side.orders.stops if _is_at(side, stop, post)), None)
    stop = _stop(side, post, earlier, bare)
    if own and own == side.orders.stops[0]:
        stop = own
    goals = stop.goals(side.board)
    route = side.router(side.quickest, bool(earlier)).route(goals)
    if route is None:
        return Aim() if own else None
    stuck = side.playing and side.router().start.steps == 0
    if route.rivals and stuck and not (add or side.quickest):
        return None
    stop = replace(stop, rivals=route.rivals)
    words = [_route_words(side, route), *(errand_words(side, errand) for errand in stop.errands)]
    words += toll_words(side, route)
    verdict = (
        referee.check(side.view, do.Move(route.now, borrow=side.borrow))
        if side.playing and route.now
        else None
    )
    refusal = verdict if isinstance(verdict, Refusal) and not earlier else None
    text = "\n".join(
        phrase[0].upper() + phrase[1:] for phrase in [*words, refusal.reason if refusal else ""] if phrase
    )
    shown = [
        marks.RouteMark(route.posts, side.colour, len(route.now)),
        marks.Tag(route.end.post, text, OXBLOOD if refusal else side.colour, "train"),
    ]

    def go() -> None:
        if refusal:
            side.controller.refuse(refusal, side.realm)
            return
        side.adding = add
        later = () if earlier else _later_stops(side, post)
        orders = replace(side.orders, stops=(*earlier, stop, *later))
        if side.playing and not add:
            side.run(Part.TRAVEL if earlier else Part.NEXT_STOP, orders)
        else:
            side.give(orders)

    return Aim(shown, go)


def _route_words(side: RealmSide, route: ProposedRoute) -> str:
    steps = len(route.halts) - 1
    return (
        f"{counted(steps, 'step')}, {arrival_words(side, route.end.turn)}" if steps else "The train is here"
    )


def _build(side: RealmSide, post: Post, add: bool) -> Aim:
    line_planner, planned = side.line_planner, side.orders.line
    has_network = bool(line_planner.own or planned)
    on_network = post in line_planner.starts(planned)
    if not side.via and (on_network or (add and line_planner.can_start_at(post))):
        start = side.board.major_at[post].centre if post in side.board.major_at and not has_network else post
        return Aim(
            [marks.Glow(start, "Build from here", side.colour, "build")], partial(side.set, via=[start])
        )
    proposal = line_planner.line([*side.via, post], side.quickest, planned)
    if proposal is None or not proposal.sections:
        refusal = building.barred_at(side.view, side.company, side.realm, post) if proposal is None else None
        reason = refusal.reason if refusal else "Nothing to build" if proposal else "No track can reach this"
        explain = (
            partial(side.controller.refuse, refusal, side.realm) if refusal else partial(side.set, via=[])
        )
        return Aim([marks.Tag(post, reason, OXBLOOD)], explain)
    priced = aim_line(side, proposal)
    return Aim(priced.marks, partial(side.set, via=[*side.via, post])) if add else priced


def drawn(side: RealmSide, posts: Sequence[Post]) -> Aim:
    """A line dragged out with the crayon. One that runs into something keeps the part before it."""
    proposal = side.line_planner.drawn(posts, side.orders.line)
    for start, to in proposal.sections:
        refusal = building.barred_gap(side.view, side.company, side.realm, start, to)
        if refusal := refusal or building.barred_at(side.view, side.company, side.realm, to):
            legal = drawn(side, posts[: max(posts.index(start), posts.index(to))])
            return Aim(
                [*legal.marks, marks.Tag(to, refusal.reason, OXBLOOD)],
                partial(_cut_short, side, legal, refusal),
            )
    return aim_line(side, proposal) if proposal.sections else Aim()


def _cut_short(side: RealmSide, legal: Aim, refusal: Refusal) -> None:
    if legal.do is not None:
        legal.do()
    side.controller.refuse(refusal, side.realm)


def aim_line(side: RealmSide, proposal: ProposedLine) -> Aim:
    line_planner, planned, cash = side.line_planner, side.orders.line, side.realm.money
    line = planned + proposal.sections
    quote = line_planner.quote(line)
    price, turns = quote.price - line_planner.quote(planned).price, quote.turns
    words = [f"{cash(price)} · {counted(len(proposal.sections), 'section')} · {counted(turns, 'turn')}"]
    now, colour = 0, side.colour
    if side.playing:
        part = instalment(line_planner, line, side.borrow)
        now = len(part.build.sections) - len(planned) if part.build else 0
        left = money.BUILD_LIMIT - side.view.play.spent - part.cost
        if part.build:
            words.append(f"{cash(part.cost)} now, leaving {left} of the 20")
        colour = colour if part.build else OXBLOOD
    words += line_warnings(side, line)
    shown = line_marks(side, proposal.sections, now)
    shown.append(marks.Tag(proposal.posts[-1], "\n".join(words), colour, "build"))
    return Aim(shown, partial(_commit, side, line))


def _commit(side: RealmSide, line: Sections) -> None:
    """While the train can still move, the line is only planned, so that a click never costs the move."""
    orders = replace(side.orders, line=line)
    if side.playing and (side.building or not side.may_move):
        side.run(Part.BUILD, orders)
    else:
        side.give(orders)


def _study_landing(side: RealmSide, post: Post) -> Aim:
    """Before first landfall: what a line would cost. The company's own partner can make it the plan."""
    step = landing_plan.step_to(side, post)
    if step is None:
        return Aim()
    tag = marks.Tag(post, step.words, side.colour, "ferry" if post in side.board.ferry_at else "build")
    plan = partial(landing_plan.plan, side, *step.plan) if step.plan and side.may_plan_landing else None
    return Aim([*line_marks(side, step.shown, 0), tag], plan)


def _answer(side: RealmSide, post: Post) -> Aim:
    """The questions that a place on the board answers."""
    view, board = side.view, side.view.board
    corner = next((name for name, sea_point in board.corners.items() if sea_point == post), None)
    match view.task.kind:
        case TaskKind.SAIL if post in board.waters:
            return aim_ship(side, post)
        case TaskKind.SHELTER if post in board.ports:
            return Aim([marks.Glow(post, "Shelter here", side.colour)], partial(side.act, do.Shelter(post)))
        case TaskKind.DESTINATION if post in board.ports:
            return Aim(_study_landing(side, post).marks, partial(side.act, do.DeclarePort(post)))
        case TaskKind.CORNER if corner:
            return Aim([marks.Glow(post, corner, side.colour)], partial(side.act, do.DeclareCorner(corner)))
    return Aim()


def aim_ship(side: RealmSide, goal: Post) -> Aim:
    crossing, board = side.view.company.crossing, side.view.board
    assert crossing is not None and crossing.at is not None
    course, speed = seafaring.course(board, crossing.at, goal), SHIPS[crossing.ship].speed
    if course is None:
        return Aim()
    if crossing.outbound and goal in board.ports:
        refusal = referee.check(side.view, do.GoAshore())
        assert isinstance(refusal, Refusal)
        return Aim([marks.Tag(goal, refusal.reason, OXBLOOD)], partial(side.controller.refuse, refusal))
    words = f"{counted(len(course), 'step')}, {counted(max(-(-len(course) // speed), 1), 'ship phase')}"
    shown = [
        marks.RouteMark((crossing.at, *course), side.colour, speed),
        marks.Tag(goal, words, side.colour, "ship"),
    ]
    return Aim(shown, partial(acting.sail, side, goal))
