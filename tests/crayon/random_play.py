"""Seeded random play that leans toward cross-overs and events, and what must hold after every step."""

import random
from functools import cache

from msgspec.structs import replace

from tests.crayon import geography
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES, SHIPS
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.crayon.draws import losses
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import GOALS, HOUSE_RULES, PRESETS, CrayonSetup, Options
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.search.line_planner import LinePlanner, instalment
from ufr_desktop.crayon.search.routes import Router
from ufr_desktop.crayon.state import ECU, Purse, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.stuck import kept_track
from ufr_desktop.crayon.track import foremen


@cache
def bundled_game():
    return CrayonGame({realm: geography.board(realm) for realm in Realm})


def random_setup(seed):
    """Rich companies, any house rules, and a goal too far off to cut the game short."""
    rng = random.Random(seed)
    goal = rng.choice([*GOALS, "ultimate", "ultimate", "ultimate"])
    club = PRESETS["Club night"]
    fixed = ("events", "cash_only", *club)
    rules = {rule.field: rng.random() < 0.5 for rule in HOUSE_RULES if rule.field not in fixed}
    start_gp, companies = rng.choice([60, 400, 400]), rng.randint(2, 6)
    rules |= {field: seed >= 20 and rng.random() < 0.4 for field in club}  # the first seeds test landfalls
    return CrayonSetup.of(companies, Options.for_goal(goal, start_gp=start_gp, start_ecu=150, **rules), seed)


def with_spells(game, state, spells=4):
    """A head start, so that ships cross within a few rounds."""
    builder = StateBuilder(game.boards, state.table)
    for company in builder.active if builder.options.cross_over else ():
        builder.set_train(company, Realm.IRON_DRAGON, spells=spells)
    return replace(state, table=builder.table)


def random_action(view, rng):
    """A legal action. Fails if none of the candidates is legal, which is to say that the seat is stuck."""
    for action in (
        _play(view, rng) if view.task.kind is TaskKind.PLAY else _shuffled(_answers(view, rng), rng)
    ):
        if action is not None and referee.allowed(view, action):
            return action
    raise AssertionError(f"no legal action at {view.task}")


def _shuffled(items, rng):
    items = list(items)
    rng.shuffle(items)
    return items


def _answers(view, rng):
    task, board = view.task, view.board
    match task.kind:
        case TaskKind.DRAFT | TaskKind.FOREMAN:
            return [do.KeepForeman(name) for name in (*task.cards, None)]
        case TaskKind.SPARE_CARD:
            return [do.DiscardCard(card) for card in view.railway.hand]
        case TaskKind.SHIP_OFFER:
            corners = (None, _nearest_corner(board, view.train.at))
            accept = [do.AcceptShip(ship, corner) for ship in task.cards for corner in corners]
            return [*accept * 4, do.RefuseShip()]
        case TaskKind.MANIFEST:
            held, train = view.company.purses[ECU[view.realm]], view.train
            load, spells = rng.choice([None, *train.loads]), rng.randint(min(train.spells, 1), train.spells)
            return [do.Manifest(ecu, spells, load) for ecu in (held, rng.randint(0, held), 0)]
        case TaskKind.LOSE_LOAD:
            return losses.choices(view, task)
        case TaskKind.SHELTER:
            return [do.Shelter(port) for port in task.posts]
        case TaskKind.KEEP_TRACK:
            return [kept_track.keeping([line for line in kept_track.lifelines(view) if rng.random() < 0.7])]
        case TaskKind.SAIL:
            return _sailings(view, rng)
        case TaskKind.DESTINATION:
            return [do.DeclarePort(port) for port in board.ports]
        case TaskKind.CORNER:
            return [
                do.DeclareCorner(it) for it in (*board.corners, *[_nearest_corner(board, view.train.at)] * 9)
            ]
    return [do.KeepWaiting()] * 8 + [do.DismissShip()]


def _nearest_corner(board, port):
    corners = board.corners
    return min(corners, key=lambda it: seafaring.steps_to(board, corners[it]).get(port, 999), default=None)


def _sailings(view, rng):
    board, crossing = view.board, view.company.crossing
    goal = board.corners[crossing.corner]
    if not crossing.outbound:
        train = view.train.at
        nearest = min(board.ports, key=lambda port: seafaring.steps_to(board, port).get(crossing.at, 999))
        goal = train if train in board.ports and rng.random() < 0.9 else nearest
    path = (seafaring.course(board, crossing.at, goal) or ())[: SHIPS[crossing.ship].speed]
    return [do.Sail(path, leave=True)] * 30 + [do.Sail(path)] * 5 + [do.Sail(), do.GoAshore()]


def _play(view, rng):
    """Candidates in order of preference, each made only if the ones before were not taken."""
    board, train, company = view.board, view.train, view.company

    def sometimes(chance, *actions):
        return _shuffled(actions, rng) if rng.random() < chance else []

    yield from sometimes(0.001, do.Resign())
    yield from sometimes(0.2, do.EndGame())
    yield from sometimes(0.02, do.Restart())
    yield from sometimes(0.1, do.Backtrack())
    yield from sometimes(0.3, do.DiscardHand())
    if train.at is None:
        quays = [post for post, city in board.city_at.items() if post in board.ports and city.exchange]
        yield do.PlaceTrain(rng.choice(quays if quays and rng.random() < 0.8 else list(board.city_at)))
    yield from (do.Deliver(card, load) for card in view.railway.hand for load in train.loads)
    on_offer = board.city_at[train.at].goods if train.at in board.city_at else ()
    yield from (pick for pick in sometimes(0.6, *map(do.PickUp, board.goods)) if pick.good in on_offer)
    yield from sometimes(0.1, *map(do.Drop, train.loads))
    yield from sometimes(0.3, do.BuySpells(rng.randint(1, 2)), do.GoAshore())
    yield from sometimes(0.8, do.DrawShip(cross_over=True))
    yield from sometimes(0.08, do.DrawShip())
    if train.at is not None and rng.random() < (0.1 if train.at in board.ports else 0.7):
        router = Router(view, view.me, view.realm)
        landed = (
            company.crossing and company.crossing.bound_for is view.realm and company.crossing.destination
        )
        route = router.route([landed] if landed else board.ports) if rng.random() < 0.5 else None
        reach = sorted(router.reach())
        route = route if route and route.now else router.route([rng.choice(reach)]) if reach else None
        yield route and do.Move(route.now, passing=rng.random() < 0.2, borrow=rng.random() < 0.5)
    yield from sometimes(0.04, *map(do.Upgrade, LOCOMOTIVES[view.realm]))
    yield from sometimes(0.03, do.DrawForeman(), do.DrawForeman(from_discards=True))
    yield from sometimes(0.02, *map(do.PickForeman, foremen.for_hire(view)))
    if rng.random() < 0.1:
        line_planner = LinePlanner(view, view.me, view.realm)
        here = [train.at] if train.at in board.major_at and rng.random() < 0.7 else []
        line = line_planner.line([*here, rng.choice([*board.city_at, *board.ports])])
        yield line and instalment(line_planner, line.sections, borrow=rng.random() < 0.5).build
    yield from sometimes(0.3, do.Exchange(rng.randint(-20, 40)))
    yield do.EndPlay()
    if line := landfall.line_owed(view, view.me):
        yield do.Build(line.sections)
    yield do.Exchange(landfall.least_ecu(view, view.me) - company.purses[Purse.ECU_IRON_DRAGON])


def random_game(seed, steps, game=None, setup=None):
    """Yields each outcome of a game, the set-up's first."""
    game, rng = game or bundled_game(), random.Random(seed)
    outcome = game.start(setup or random_setup(seed))
    outcome = type(outcome)(with_spells(game, outcome.state), outcome.events, outcome.revealed)
    yield outcome
    for _ in range(steps):
        decisions = game.decisions(outcome.state)
        if not decisions:
            return
        decision = rng.choice(decisions) if decisions[1:] else decisions[0]
        view = game.facing(game.view(outcome.state, decision.player), decision.side)
        outcome = game.answer(outcome.state, decision.side, random_action(view, rng))
        yield outcome
