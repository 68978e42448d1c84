"""Ways out for a company that is stuck: backtracking, a restart, and resigning."""

from ufr_desktop.boards.model import section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import money
from ufr_desktop.crayon.actions import Backtrack, Resign, Restart
from ufr_desktop.crayon.cards.pieces import FIRST_TRAIN
from ufr_desktop.crayon.crossover import harbour
from ufr_desktop.crayon.draws import events, hands, losses
from ufr_desktop.crayon.events import Backtracked, Resigned, Restarted
from ufr_desktop.crayon.options import Options
from ufr_desktop.crayon.state import ECU, NOBODY, SPENDING, PlayPhase, Purse, Railway, Task, TaskKind, Train
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track import foremen
from ufr_desktop.crayon.trains import movement, ships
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


def backtrack(builder: StateBuilder, action: Backtrack, plan: Plan) -> None:
    if plan.cost:
        money.borrow_for(builder, plan.cost)
        movement.pay_fee(builder, _track_behind(builder))
    builder.set_train(came_from=None)
    builder.emit(Backtracked(), f"{builder.company.name} spends the turn turning its train round.")
    losses.end_play(builder)


def restart_barred(options: Options, realm: Realm) -> Refusal | None:
    """ER-75, UFR-44."""
    if not options.restart:
        return Refusal("ER-75", "This table plays without restarts.")
    if options.cross_over and realm is Realm.EURORAILS:
        return Refusal("UFR-44", "With two realms, a restart is open in Iron Dragon only.")
    return None


def check_restart(view: View, action: Restart) -> Plan:
    if refusal := restart_barred(view.options, view.realm):
        raise refusal
    if view.opening:
        raise Refusal("ER-75", "There is no restart in the opening rounds.")
    return FREE


def ecu_repaid(view: View) -> int:
    """UFR-48: ECU in EuroRails pay for a new start in Iron Dragon, as far as they go."""
    if not view.options.cross_over:
        return 0
    return min(view.company.purses[Purse.ECU_EURORAILS], view.options.start_cash(view.realm))


def restart(builder: StateBuilder, action: Restart, plan: Plan) -> None:
    """ER-75, UFR-48. The track goes once the rivals have chosen what stays, and then the cards are drawn."""
    realm, me, old = builder.realm, builder.me, builder.railway
    sections = sum(owner == me for owner in builder.land.track.values())
    builder.emit(Restarted(erased=sections), f"{builder.company.name} gives up everything and starts again.")
    builder.credit(me, Purse.ECU_EURORAILS, -ecu_repaid(builder), "restart")
    for purse in (SPENDING[realm], ECU[realm], Purse.ECU_SHIP):
        builder.credit(me, purse, -builder.company.purses[purse], "restart")
    builder.credit(me, SPENDING[realm], builder.options.start_cash(realm), "restart")
    if builder.company.crossing:
        harbour.sail_away(builder, "dismissed")
    if Realm.EURORAILS not in builder.company.railways:
        builder.set_company(duty=None)
    _return_pieces(builder, realm)
    fresh = Railway(Train(FIRST_TRAIN[realm]), ferries=old.ferries)  # the ferries go with the track
    builder.set_company(railways={**builder.company.railways, realm: fresh})
    builder.set_play(phase=PlayPhase.BUILD)
    hands.replace_cards(builder)
    seat = builder.active.index(me)
    rivals = builder.active[seat + 1 :] + builder.active[:seat]
    builder.ask_first(
        *(Task(TaskKind.OFFER_TRACK, rival, realm) for rival in rivals), Task(TaskKind.CLEAR_TRACK, me, realm)
    )


def resign(builder: StateBuilder, action: Resign, plan: Plan) -> None:
    """UFR-44: its chips, cards and ship are returned, and its track stays."""
    builder.emit(Resigned(), f"{builder.company.name} resigns.")
    if builder.company.crossing:
        harbour.sail_away(builder, "resigned")
    for realm in builder.options.realms:
        if realm not in builder.company.railways:
            continue
        _return_pieces(builder, realm)
        builder.set_railway(realm=realm, train=Train(FIRST_TRAIN[realm]), lost_turns=0)
        events.expire(builder, realm, everything=True)
    foremen.discharge(builder)
    builder.set_company(resigned=True, duty=None)
    builder.set_table(play=None, beside=None, agenda=builder.table.agenda[-1:])


def _track_behind(view: View) -> int:
    train = view.train
    assert train.at is not None and train.came_from is not None
    return view.land.track.get(section(train.at, train.came_from), NOBODY)


def _return_pieces(builder: StateBuilder, realm: Realm) -> None:
    railway = builder.company.railways[realm]
    builder.return_chips(*railway.train.loads)
    hands.discard(builder, realm, *railway.hand)
    if railway.train.aboard:
        ships.discard(builder, railway.train.aboard)
