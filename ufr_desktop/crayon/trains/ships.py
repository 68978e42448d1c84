"""Hiring a ship, in either realm, and the voyage of a ship that carries the train."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import money
from ufr_desktop.crayon.actions import AcceptShip, DrawShip, GoAshore, Move, RefuseShip
from ufr_desktop.crayon.cards.pieces import SHIPS, race_of
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.ship_events import ShipBoarded, ShipHired, ShipRefused, ShipsOffered, WentAshore
from ufr_desktop.crayon.state import Company, Crossing, CrossingStage, PlayPhase, Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.trains import movement
from ufr_desktop.crayon.trains.movement import MovePlan
from ufr_desktop.crayon.view import FREE, Plan, View

_WEE_FOLK_CHOICE = 3  # ID-41


def ship_in_play(company: Company) -> str | None:
    if company.crossing:
        return company.crossing.ship
    return next((railway.train.aboard for railway in company.railways.values() if railway.train.aboard), None)


def boarding_price(company: Company, ship: str) -> int:
    """ID-45. The Wee Folk board free in both realms (UFR-20)."""
    return 0 if race_of(company) is Race.WEE_FOLK else SHIPS[ship].boarding


def discard(builder: StateBuilder, *ships: str) -> None:
    builder.set_table(ship_discards=(*builder.table.ship_discards, *ships))


def check_draw(view: View, action: DrawShip) -> Plan:
    """ID-46, ID-51, UFR-20."""
    if action.cross_over and not view.options.cross_over:
        raise Refusal("UFR-42", "Only one realm is in play.")
    if not action.cross_over and view.realm is Realm.EURORAILS:
        raise Refusal("UFR-19", "In EuroRails a ship serves only for crossing over.")
    if ship_in_play(view.company):
        raise Refusal("UFR-18" if view.options.cross_over else "ID-51", "You have a ship in play already.")
    if view.table.beside and view.table.beside.agenda[0].kind is TaskKind.SHIP_OFFER:
        raise Refusal("UFR-52", "Your partner is being offered a ship, and a company has only one.")
    rule = "UFR-20" if action.cross_over else "ID-46"
    if view.train.at not in view.board.ports:
        raise Refusal(rule, "Ships are hired at ports.")
    if view.play.drew_ship:
        raise Refusal("UFR-20" if action.cross_over else "ID-47", "You have drawn a ship this turn already.")
    if action.cross_over and not view.train.spells:
        raise Refusal(rule, "The train needs a cross-over spell.")
    if view.realm is Realm.IRON_DRAGON:
        seafaring.require_calm(view)
    return FREE


def draw(builder: StateBuilder, action: DrawShip, plan: Plan) -> None:
    drawn = []
    for _ in range(_WEE_FOLK_CHOICE if race_of(builder.company) is Race.WEE_FOLK else 1):
        if not builder.secret.ships:  # ID-1, UFR-17
            builder.set_secret(ships=builder.chance.shuffled("ships", builder.table.ship_discards))
            builder.set_table(ship_discards=())
        ship, pile = builder.chance.draw(builder.secret.ships)
        builder.set_secret(ships=pile)
        drawn.append(ship)
    builder.set_play(drew_ship=True)
    if builder.realm is Realm.EURORAILS:  # UFR-20: even if the ship is refused
        builder.set_play(halted="UFR-20")
        builder.set_train(slow_start=True)
    builder.emit(ShipsOffered(ships=tuple(drawn)), f"{builder.company.name} is offered the {listed(drawn)}.")
    builder.ask_first(
        Task(TaskKind.SHIP_OFFER, builder.me, builder.realm, tuple(drawn), ship=action.cross_over)
    )


def check_accept(view: View, action: AcceptShip) -> Plan:
    if action.ship not in view.task.cards:
        raise Refusal("ID-46", "That ship is not on offer.")
    if view.task.ship and view.realm is Realm.IRON_DRAGON:
        if action.corner not in view.board.corners:
            raise Refusal("UFR-21", f"Name a water corner: {listed(view.board.corners, 'or')}.")
        if view.train.at not in seafaring.steps_to(view.board, view.board.corners[action.corner]):
            raise Refusal("UFR-21", f"No sea route leads from here to the {action.corner} corner.")
    elif action.corner is not None:
        raise Refusal("UFR-21", "Only an outbound cross-over names a corner when it is hired.")
    cost = boarding_price(view.company, action.ship)
    money.require_cash(view, cost, "Boarding")
    return Plan(cost)


def accept(builder: StateBuilder, action: AcceptShip, plan: Plan) -> None:
    ship, port = action.ship, builder.train.at
    assert port is not None
    discard(builder, *(other for other in builder.task.cards if other != ship))
    builder.pay(plan.cost, "boarding")
    speed, name = SHIPS[ship].speed, builder.company.name
    if builder.task.ship:  # UFR-20, UFR-21
        crossing = Crossing(
            ship, builder.realm, port, CrossingStage.HIRED, builder.table.round, corner=action.corner
        )
        builder.set_company(crossing=crossing)
        builder.set_train(spells=builder.train.spells - 1)
        builder.set_play(phase=PlayPhase.BUILD)
        builder.emit(
            ShipHired(
                direction="outbound" if crossing.outbound else "homebound",
                speed=speed,
                corner=action.corner,
                ship=ship,
                port=builder.board.ports[port],
            ),
            f"{name} spends a cross-over spell on the {ship}, bound for {crossing.bound_for.label}.",
        )
    else:  # ID-46
        builder.set_train(aboard=ship, came_from=None)
        builder.set_play(halted="ID-46")
        builder.emit(ShipBoarded(ship=ship, speed=speed), f"{name}'s train boards the {ship}.")
    builder.done()


def refuse(builder: StateBuilder, action: RefuseShip, plan: Plan) -> None:
    """ID-47, UFR-21: no spell is spent."""
    discard(builder, *builder.task.cards)
    builder.emit(ShipRefused(), f"{builder.company.name} takes no ship.")
    builder.done()


def check_voyage(view: View, action: Move) -> MovePlan:
    assert view.train.at is not None
    seafaring.require_sailable(view, view.train.at, action.path, view.play.steps)
    return MovePlan(steps=view.play.steps - len(action.path))


def voyage(builder: StateBuilder, action: Move, plan: MovePlan) -> None:
    movement.advance(builder, action.path, plan)
    if action.path[-1] in builder.board.ports:
        go_ashore(builder, GoAshore(), plan)


def check_go_ashore(view: View, action: GoAshore) -> Plan:
    """ID-75."""
    if not view.train.aboard or view.train.at not in view.board.ports:
        raise Refusal("ID-49", "The train is not on a ship in port.")
    if view.play.halted:
        raise Refusal("ID-46", "The train has only just boarded.")
    seafaring.require_calm(view)
    return FREE


def go_ashore(builder: StateBuilder, action: GoAshore, plan: Plan) -> None:
    """ID-49."""
    train = builder.train
    assert train.aboard is not None and train.at is not None
    discard(builder, train.aboard)
    last_city = train.at if train.at in builder.board.city_at else train.last_city
    builder.set_train(aboard=None, came_from=None, last_city=last_city)
    builder.set_play(halted="ID-49")
    port = builder.board.ports[train.at]
    builder.emit(WentAshore(port), f"{builder.company.name}'s train goes ashore at {port}.")
