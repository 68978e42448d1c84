"""Which action may be taken when, and the rule that checks it and plays it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from ufr_desktop.core.errors import Refusal
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money, side_by_side, turns
from ufr_desktop.crayon.crossover import harbour, landfall, voyage
from ufr_desktop.crayon.draws import hands, losses
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.state import PlayPhase, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.stuck import kept_track, mercy, standstill
from ufr_desktop.crayon.track import building, foremen
from ufr_desktop.crayon.trains import cargo, movement, ships, upgrades
from ufr_desktop.crayon.trains.movement import MovePlan
from ufr_desktop.crayon.view import FREE, Plan, View


class _When(Enum):
    """Where an action belongs in a play (ID-11, ER-11, UFR-8)."""

    OPERATE = auto()
    BUILD = auto()
    AFTER = auto()
    INSTEAD = auto()  # of the whole play
    ANY_TIME = auto()


class _Rule(Struct, frozen=True):
    check: Callable[[View, Any], Plan]
    apply: Callable[[StateBuilder, Any, Any], None]
    when: _When = _When.ANY_TIME


def _always(view: View, action: do.Action) -> Plan:
    return FREE


_HALTS = {
    "ID-46": "The ship sails next turn.",
    "ID-49": "A train that has landed moves off next turn.",
    "UFR-20": "Declaring a cross-over ends the train's movement.",
    "UFR-32": "A train that has met its ship does not move again in that turn.",
}


def _check_move(view: View, action: do.Move) -> MovePlan:
    if view.play.halted:
        raise Refusal(view.play.halted, _HALTS[view.play.halted])
    if not action.path:
        raise Refusal(view.cite("ID-25", "ER-28"), "Choose where to go.")
    return (ships.check_voyage if view.train.aboard else movement.check_move)(view, action)


def _move(builder: StateBuilder, action: do.Move, plan: MovePlan) -> None:
    (ships.voyage if builder.train.aboard else movement.move)(builder, action, plan)
    if not action.passing:
        harbour.meet_if_there(builder)


def _build(builder: StateBuilder, action: do.Build, plan: building.BuildPlan) -> None:
    building.build(builder, action, plan)
    landfall.end_duty_if_met(builder)


_RESIGN = _Rule(_always, mercy.resign)
_KEEP_FOREMAN = _Rule(foremen.check_keep, foremen.keep)

_RULES: dict[TaskKind, dict[type, _Rule]] = {
    TaskKind.PLAY: {
        do.PlaceTrain: _Rule(movement.check_place, movement.place, _When.OPERATE),
        do.Move: _Rule(_check_move, _move, _When.OPERATE),
        do.PickUp: _Rule(cargo.check_pick_up, cargo.pick_up, _When.OPERATE),
        do.Drop: _Rule(cargo.check_drop, cargo.drop, _When.OPERATE),
        do.Deliver: _Rule(cargo.check_deliver, cargo.deliver, _When.OPERATE),
        do.BuySpells: _Rule(cargo.check_buy_spells, cargo.buy_spells, _When.OPERATE),
        do.DrawShip: _Rule(ships.check_draw, ships.draw, _When.OPERATE),
        do.GoAshore: _Rule(ships.check_go_ashore, ships.go_ashore, _When.OPERATE),
        do.Build: _Rule(building.check_build, _build, _When.BUILD),
        do.Upgrade: _Rule(upgrades.check_upgrade, upgrades.upgrade, _When.BUILD),
        do.DrawForeman: _Rule(foremen.check_draw, foremen.draw, _When.BUILD),
        do.PickForeman: _Rule(foremen.check_pick, foremen.pick, _When.BUILD),
        do.Exchange: _Rule(money.check_exchange, money.exchange, _When.AFTER),
        do.EndPlay: _Rule(_always, turns.end_play, _When.AFTER),
        do.DiscardHand: _Rule(hands.check_discard_hand, hands.discard_hand, _When.INSTEAD),
        do.Backtrack: _Rule(mercy.check_backtrack, mercy.backtrack, _When.INSTEAD),
        do.Restart: _Rule(mercy.check_restart, mercy.restart, _When.INSTEAD),
        do.Resign: _RESIGN,
        do.EndGame: _Rule(standstill.check_end, standstill.end),
    },
    TaskKind.DRAFT: {do.KeepForeman: _KEEP_FOREMAN},
    TaskKind.FOREMAN: {do.KeepForeman: _KEEP_FOREMAN},
    TaskKind.SPARE_CARD: {do.DiscardCard: _Rule(hands.check_discard_card, hands.discard_card)},
    TaskKind.SHIP_OFFER: {
        do.AcceptShip: _Rule(ships.check_accept, ships.accept),
        do.RefuseShip: _Rule(_always, ships.refuse),
    },
    TaskKind.MANIFEST: {do.Manifest: _Rule(harbour.check_manifest, harbour.fix_manifest)},
    TaskKind.LOSE_LOAD: {do.GiveUp: _Rule(losses.check_give_up, losses.give_up)},
    TaskKind.SHELTER: {do.Shelter: _Rule(seafaring.check_shelter, seafaring.shelter)},
    TaskKind.SAIL: {
        do.Sail: _Rule(voyage.check_sail, voyage.sail),
        do.GoAshore: _Rule(voyage.check_land_here, voyage.land_here),
        do.Resign: _RESIGN,
    },
    TaskKind.DESTINATION: {do.DeclarePort: _Rule(voyage.check_port, voyage.declare_port)},
    TaskKind.CORNER: {do.DeclareCorner: _Rule(voyage.check_corner, voyage.declare_corner)},
    TaskKind.WAITING: {
        do.KeepWaiting: _Rule(_always, harbour.keep_waiting),
        do.DismissShip: _Rule(_always, harbour.dismiss),
        do.Resign: _RESIGN,
    },
    TaskKind.KEEP_TRACK: {do.KeepTrack: _Rule(kept_track.check_keep, kept_track.keep)},
}

# What to say when an action does not answer the pending question: the rule in each realm, and why.
_FIRST = {
    TaskKind.PLAY: ("ID-11", "ER-11", "Nothing of the kind is being asked."),
    TaskKind.DRAFT: ("ID-5", "ID-5", "First choose a foreman."),
    TaskKind.FOREMAN: ("ID-43", "ID-43", "First say which foreman you keep."),
    TaskKind.SPARE_CARD: ("ID-81", "ER-90", "First discard one of your four cards."),
    TaskKind.SHIP_OFFER: ("ID-46", "UFR-20", "First accept or refuse the ship."),
    TaskKind.MANIFEST: ("UFR-22", "UFR-22", "First say what the ship carries."),
    TaskKind.LOSE_LOAD: ("ID-66", "ER-60", "First choose the load to lose."),
    TaskKind.SHELTER: ("ID-75", "ID-75", "First choose the port that shelters your ship."),
    TaskKind.SAIL: ("UFR-26", "UFR-26", "First sail your cross-over ship."),
    TaskKind.DESTINATION: ("UFR-27", "UFR-27", "First declare the ship's ferry port."),
    TaskKind.CORNER: ("UFR-28", "UFR-28", "First declare the ship's water corner."),
    TaskKind.WAITING: ("UFR-37", "UFR-37", "First say whether your ship waits on."),
    TaskKind.KEEP_TRACK: ("ER-75", "ER-75", "First say what stays of the track that is given up."),
}


def check(view: View, action: do.Action) -> Plan | Refusal:
    """The price of an action, or why it is not allowed."""
    try:
        return require(view, action)
    except Refusal as refusal:
        return refusal


def allowed(view: View, action: do.Action) -> bool:
    return isinstance(check(view, action), Plan)


def require(view: View, action: do.Action) -> Plan:
    """`check`, raising the refusal."""
    if view.table.finished:
        raise Refusal("UFR-42", "The game is over.")
    rule = _RULES[view.task.kind].get(type(action))
    if rule is None:
        iron_dragon, eurorails, reason = _FIRST[view.task.kind]
        raise Refusal(view.cite(iron_dragon, eurorails), reason)
    side_by_side.guard(view, action)
    if rule.when is not _When.ANY_TIME:
        _require_moment(view, action, rule.when)
    if _ends_move_at_ship(view, rule):
        view = StateBuilder(view.boards, view.table)
        harbour.meet_if_there(view)
    plan = rule.check(view, action)
    landfall.guard(view, action, plan)
    return plan


def play(builder: StateBuilder, action: do.Action) -> None:
    """Check an action, play it, and go on to the next decision."""
    apply(builder, action)
    turns.run_to_decision(builder)


def apply(builder: StateBuilder, action: do.Action) -> None:
    """Check an action and play it, but do none of the chores that follow."""
    plan = require(builder, action)
    rule = _RULES[builder.task.kind][type(action)]
    if _ends_move_at_ship(builder, rule):
        harbour.meet_if_there(builder)
    if rule.when is not _When.ANY_TIME:
        builder.set_play(
            begun=True, phase=PlayPhase.BUILD if rule.when is _When.BUILD else builder.play.phase
        )
    rule.apply(builder, action, plan)


def _ends_move_at_ship(view: View, rule: _Rule) -> bool:
    """UFR-32: a train that stays by its ship meets it first, so the ECU aboard can pay for the action."""
    return rule.when in (_When.BUILD, _When.AFTER) and not view.play.lost and harbour.stands_by_ship(view)


def _require_moment(view: View, action: do.Action, when: _When) -> None:
    play, rule = view.play, view.cite("ID-11", "ER-11")
    if play.lost and not isinstance(action, do.Backtrack | do.EndPlay):
        raise Refusal(view.cite("ID-67", "ER-61"), "This turn is lost.")
    if when in (_When.OPERATE, _When.INSTEAD) and (docked := harbour.handling_cargo(view)):
        raise Refusal(docked, "The train spends this turn at its ship. You may still build and exchange.")
    if when is _When.INSTEAD:
        if play.begun:
            number = view.cite("ID-13", "ER-13") if isinstance(action, do.DiscardHand) else "ER-75"
            number = "ER-76" if isinstance(action, do.Backtrack) else number
            raise Refusal(number, "That is open only at the very start of a turn.")
    elif when is _When.OPERATE and view.opening:
        raise Refusal(view.cite("ID-7", "ER-8"), "The opening rounds are for building only.")
    elif when is not _When.AFTER and play.phase is PlayPhase.EXCHANGE:
        raise Refusal("UFR-8", "The exchange comes last. Nothing moves or is built after it.")
    elif when is _When.OPERATE and play.phase is not PlayPhase.OPERATE:
        raise Refusal(rule, "The operate phase is over for this turn.")
    elif play.phase is PlayPhase.OPERATE and view.train.at is None and not isinstance(action, do.PlaceTrain):
        raise Refusal(view.cite("ID-10", "ER-10"), "First place your train in a city.")
