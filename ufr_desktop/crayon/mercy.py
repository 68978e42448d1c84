"""Ways out for a company that is stuck: backtracking, a restart, and resigning."""

from ufr_desktop.boards.model import Post, Section, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import events, foremen, hands, harbour, losses, money, movement, ships
from ufr_desktop.crayon.actions import Backtrack, Resign, Restart
from ufr_desktop.crayon.network import posts_touched
from ufr_desktop.crayon.pieces import FIRST_TRAIN
from ufr_desktop.crayon.state import ECU, NOBODY, SPENDING, Phase, Railway, Train
from ufr_desktop.crayon.step import Step
from ufr_desktop.crayon.view import FREE, Plan, View


def check_backtrack(view: View, action: Backtrack) -> Plan:
    """ER-76."""
    if view.realm is not Realm.EURORAILS or not view.options.backtracking:
        raise Refusal(view.cite("ID-27", "ER-36"), "There is no backtracking here.")
    train, rails = view.train, movement.Rails(view, view.me, view.realm)
    if train.at is None or train.came_from is None or rails.may_reverse(train.at):
        raise Refusal("ER-76", "The train can turn round here without losing a turn.")
    cost = money.TRACK_FEE if rails.charges(_track_behind(view)) else 0
    money.require_cash(view, cost, "Turning on a rival's track", action.borrow, "ER-76")
    return Plan(cost)


def backtrack(step: Step, action: Backtrack, plan: Plan) -> None:
    if plan.cost:
        money.borrow_for(step, plan.cost)
        movement.pay_fee(step, _track_behind(step))
    step.set_train(came_from=None)
    step.tell("backtracked", f"{step.company.name} spends the turn turning its train round.")
    losses.end_play(step)


def check_restart(view: View, action: Restart) -> Plan:
    """ER-75, UFR-44."""
    if not view.options.restart:
        raise Refusal("ER-75", "This table plays without restarts.")
    if view.options.cross_over and view.realm is Realm.EURORAILS:
        raise Refusal("UFR-44", "With two realms, a restart is open in Iron Dragon only.")
    if view.opening:
        raise Refusal("ER-75", "There is no restart in the opening rounds.")
    return FREE


def restart(step: Step, action: Restart, plan: Plan) -> None:
    realm, me = step.realm, step.me
    kept = {pair for rival in step.active if rival != me for pair in _way_home(step, rival)}
    track = step.land.track
    gone = {pair for pair, owner in track.items() if owner == me}
    step.set_land(
        track={pair: NOBODY if pair in gone else it for pair, it in track.items() if pair not in gone - kept},
        washouts={pair: it for pair, it in step.land.washouts.items() if it.owner != me},
    )
    for purse in dict.fromkeys((SPENDING[realm], ECU[realm])):
        step.credit(me, purse, -step.company.purses[purse], "restart")
    step.credit(me, SPENDING[realm], step.options.start_cash(realm), "restart")
    _return_pieces(step, realm)
    step.set_company(railways={**step.company.railways, realm: Railway(Train(FIRST_TRAIN[realm]))})
    step.set_play(phase=Phase.BUILD)
    step.tell("restarted", f"{step.company.name} gives up everything and starts again.", erased=len(gone))
    hands.replace_cards(step)


def resign(step: Step, action: Resign, plan: Plan) -> None:
    """UFR-44: its chips, cards and ship are returned, and its track stays."""
    step.tell("resigned", f"{step.company.name} resigns.")
    if step.company.crossing:
        harbour.sail_away(step, "resigned")
    for realm in step.options.realms:
        if realm not in step.company.railways:
            continue
        _return_pieces(step, realm)
        step.set_railway(realm=realm, train=Train(FIRST_TRAIN[realm]), lost_turns=0)
        events.expire(step, realm, everything=True)
    foremen.discharge(step)
    step.set_company(resigned=True, duty=None)
    step.set_table(play=None, agenda=step.table.agenda[-1:])


def _track_behind(view: View) -> int:
    train = view.train
    assert train.at is not None and train.came_from is not None
    return view.land.track.get(section(train.at, train.came_from), NOBODY)


def _return_pieces(step: Step, realm: Realm) -> None:
    railway = step.company.railways[realm]
    step.return_chips(*railway.train.loads)
    hands.discard(step, realm, *railway.hand)
    if railway.train.aboard:
        ships.discard(step, railway.train.aboard)


def _way_home(view: View, rival: int) -> list[Section]:
    """ER-75: a rival depends on the sections that take its train to its own track or a major city."""
    railway = view.table.companies[rival].railways.get(view.realm)
    if railway is None or railway.train.at is None or railway.train.aboard:
        return []
    rails = movement.Rails(view, rival, view.realm)
    home = posts_touched(view.land, rival) | set(view.board.major_at)
    for heading in (railway.train.came_from, None):  # the way it faces, if that leads home
        ways: dict[tuple[Post, Post | None], list[Section]] = {(railway.train.at, heading): []}
        frontier = list(ways)
        for post, came_from in frontier:
            if post in home:
                return ways[post, came_from]
            for other, _ in rails.ways(post):
                if (other, post) not in ways and (other != came_from or rails.may_reverse(post)):
                    ways[other, post] = [*ways[post, came_from], section(post, other)]
                    frontier.append((other, post))
    return []
