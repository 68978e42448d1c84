"""The words for `hard`'s answers about ships: the offer, the manifest, the voyage and the landing."""

import math

from msgspec.structs import replace

from ufr_desktop.assist.crayon.coach.advice import Advice, Topic
from ufr_desktop.assist.crayon.coach.position import Position
from ufr_desktop.assist.crayon.orders import ShipOrder
from ufr_desktop.assist.crayon.trips import wanted_from_overseas
from ufr_desktop.boards.model import Post
from ufr_desktop.bots.crayon.moves import answers
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.cards.pieces import SHIPS
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.sea import lane, seafaring
from ufr_desktop.crayon.search.line_planner import LinePlanner
from ufr_desktop.crayon.state import Purse
from ufr_desktop.crayon.trains import ships
from ufr_desktop.crayon.view import View

_USUAL_ROLL = round(lane.DICE * 3.5)


def in_words(position: Position, action: do.Action) -> Advice:
    match action:
        case do.AcceptShip():
            return _accept(position, action)
        case do.RefuseShip():
            return _refuse(position)
        case do.Manifest():
            return _manifest(position, action)
        case do.Shelter():
            return _shelter(position, action.port)
        case do.Sail() | do.GoAshore():
            return _sail(position)
        case do.DeclareCorner():
            return _corner(position.view, action.corner)
        case do.DeclarePort():
            return _ferry_port(position, action.port)
    return _waiting(position.view, isinstance(action, do.KeepWaiting))


def _steps(view: View, start: Post | None, goal: Post) -> int:
    assert start is not None
    return seafaring.steps_to(view.board, goal).get(start, 0)


def _accept(position: Position, action: do.AcceptShip) -> Advice:
    view, ship = position.view, action.ship
    fare = view.money(ships.boarding_price(view.company, ship))
    lane_turns = answers.voyage_turns(_USUAL_ROLL, ship)
    if action.corner:
        steps = _steps(view, view.train.at, view.board.corners[action.corner])
        turns = counted(answers.voyage_turns(steps + 1, ship) + lane_turns, "turn")
        why = f"For {fare} it crosses in about {turns} by the nearest corner, {counted(steps, 'step')} away."
        return Advice(Topic.SHIP, f"Take the {ship}, {action.corner} corner", why)
    if view.task.ship:
        why = f"For {fare} it reaches Iron Dragon's waters in about {counted(lane_turns + 1, 'turn')}."
    elif (port := answers.landing(position.view, position.planner)) is not None:
        turns = counted(answers.voyage_turns(_steps(view, view.train.at, port), ship), "turn")
        why = f"For {fare} it takes {turns} to {view.board.ports[port]}."
    else:
        why = f"For {fare} it sails {SHIPS[ship].speed} steps a turn."
    return Advice(Topic.SHIP, f"Take the {ship}", why)


def _refuse(position: Position) -> Advice:
    view, port = position.view, answers.landing(position.view, position.planner)
    fare = min(ships.boarding_price(view.company, ship) for ship in view.task.cards)
    if fare > view.cash:
        why = f"Boarding costs {view.money(fare)}, and you have {view.money(view.cash)}."
    elif view.task.ship or port is None:
        fastest = max(ship.speed for ship in SHIPS.values())
        why = f"Another draw costs 1 turn, and no ship sails more than {fastest} steps a turn."
    else:
        steps = _steps(view, view.train.at, port)
        offered = min(answers.voyage_turns(steps, ship) for ship in view.task.cards)
        why = (
            f"Drawing again next turn gets you to {view.board.ports[port]} in about "
            f"{answers.turns_if_refused(steps):.1f} turns, against {offered} now."
        )
    return Advice(Topic.SHIP, "Refuse", why)


def _manifest(position: Position, action: do.Manifest) -> Advice:
    view, books = position.view, position.books
    there, reasons = books.there, []
    if action.ecu and books.first:
        left = max(action.ecu - landfall.least_ecu(view, view.me), 0)
        reasons.append(f"{action.ecu}M leaves up to {left}M after the Freight and the first line")
    elif action.ecu:
        lacking = there.money(max(books.short[there], 0))
        reasons.append(f"{action.ecu}M goes toward the {lacking} that {there.label} still has to earn")
    if action.load:
        paid = wanted_from_overseas(view, view.me, there).get(action.load.good)
        reasons.append(f"the load of {action.load.good} pays {there.money(paid) if paid else 'double'} there")
    if action.spells:
        reasons.append("the spell lets a ship come back")
    why = "; ".join(reasons) or "you hold 0M, and no load that is worth its turn of loading"
    aboard = harbour.describe(action.ecu, action.spells, action.load)
    return Advice(Topic.MANIFEST, f"Ship {aboard}", f"{why[0].upper()}{why[1:]}.")


def _goal_name(view: View, goal: Post) -> str:
    corners = {post: f"the {name} corner" for name, post in view.board.corners.items()}
    return corners.get(goal) or view.board.ports[goal]


def _shelter(position: Position, port: Post) -> Advice:
    view = position.view
    goal, name = answers.sailing_for(view, position.planner), view.board.ports[port]
    if goal is None:
        why = f"With no landing planned, any of the {len(view.task.posts)} ports will do."
    else:
        why = f"From {name} it is {counted(_steps(view, port, goal), 'step')} to {_goal_name(view, goal)}."
    return Advice(Topic.SHELTER, f"Shelter at {name}", why)


def _sail(position: Position) -> Advice:
    view = position.view
    crossing, goal = harbour.crossing_of(view), answers.sailing_for(view, position.planner)
    assert goal is not None
    steps, name = _steps(view, crossing.at, goal), _goal_name(view, goal)
    sailed = steps + 1 if crossing.outbound else max(steps, 1)  # UFR-26: leaving the corner is a step
    turns = counted(answers.voyage_turns(sailed, crossing.ship), "turn")
    if crossing.outbound:
        why = f"It is {counted(steps, 'step')} away, so the ship leaves the board in {turns}."
    else:
        why = f"Your train can meet the ship most easily there, {counted(steps, 'step')} or {turns} away."
    orders = replace(position.orders, ship=ShipOrder(crossing.cast_off, goal))
    return Advice(Topic.SAIL, f"Sail for {name}", why, orders=orders)


def _corner(view: View, corner: str) -> Advice:
    start = view.board.corners[corner]
    port = answers.home_port(view, start)[1]
    turns = counted(answers.voyage_turns(_steps(view, start, port), harbour.crossing_of(view).ship), "turn")
    why = f"From there the ship takes {turns} to {view.board.ports[port]}, to meet your train."
    return Advice(Topic.CORNER, f"{corner} corner", why)


def _ferry_port(position: Position, port: Post) -> Advice:
    view, board = position.view, position.view.board
    name, ferry = board.ports[port], board.ferry_at[port]
    line = landfall.lines(view, view.me).get(ferry) if position.books.first else None
    if line:
        left = view.company.purses[Purse.ECU_SHIP] - landfall.FREIGHT_PRICE - line.cost
        rest = f"which leaves {left}M after the Freight" if left >= 0 else "more than the ship has left"
        why = f"Its line to a major city costs {line.cost}M, {rest}."
        return Advice(Topic.FERRY_PORT, f"Land at {name}", why, sections=line.sections, price=line.cost)
    railway = view.company.railways.get(Realm.EURORAILS)
    if railway is None or railway.train.at is None:
        return Advice(Topic.FERRY_PORT, f"Land at {name}", "No ferry has a place left, so no line is owed.")
    away = counted(round(math.dist(board.posts[port].at, board.posts[railway.train.at].at)), "milepost")
    planner = LinePlanner(view, view.me, view.realm)
    needed = planner.line([port])
    price = planner.quote(needed.sections).price if needed else 0
    track = "needs a rival's track"
    if needed:
        track = f"needs {price}M of track" if price else "is on your railway"
    return Advice(Topic.FERRY_PORT, f"Land at {name}", f"It is about {away} from your train, and {track}.")


def _waiting(view: View, keep: bool) -> Advice:
    crossing, ecu = harbour.crossing_of(view), view.company.purses[Purse.ECU_SHIP]
    aboard, charge = harbour.describe(ecu, crossing.spells, crossing.load), view.money(lane.WAITING_CHARGE)
    if keep:
        return Advice(Topic.WAITING, "Keep waiting", f"It holds {aboard}, and waits for {charge} a turn.")
    waited = counted(view.table.round - crossing.since, "round")
    why = f"It holds {aboard}, has waited {waited} at {charge} each, and is in the way of your next ship."
    return Advice(Topic.WAITING, "Dismiss the ship", why)
