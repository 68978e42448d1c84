"""Losing turns, loads and spells."""

from msgspec.structs import replace

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.actions import GiveUp
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES
from ufr_desktop.crayon.events import LoadLost, SpellLost, TurnLost
from ufr_desktop.crayon.state import Company, CrossingStage, Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder, without
from ufr_desktop.crayon.view import FREE, Plan, View


def end_play(builder: StateBuilder) -> None:
    """The company has no more say in this play."""
    builder.set_table(agenda=tuple(task for task in builder.table.agenda if task.kind is not TaskKind.PLAY))


def lose_turn(builder: StateBuilder, company: int, why: str) -> None:
    """ID-67: losses add up. ER-61: they do not. A drawer who is hit loses the rest of this turn too."""
    lost = builder.table.companies[company].railways[builder.realm].lost_turns + 1
    builder.set_railway(company, lost_turns=lost if builder.realm is Realm.IRON_DRAGON else 1)
    builder.emit(TurnLost(), f"{why}: {builder.name(company)} loses a turn.", company)
    if company == builder.play.company:
        end_play(builder)


def choices(view: View, task: Task) -> list[GiveUp]:
    """The different loads that could go."""
    company = view.table.companies[task.company]
    loads = company.railways[task.realm].train.loads if task.train else ()
    found = [GiveUp(load) for load in dict.fromkeys(loads)]
    if task.ship and company.crossing and company.crossing.cargo:
        found.append(GiveUp(company.crossing.cargo, from_ship=True))
    return found


def lose_load(builder: StateBuilder, company: int, why: str, ship: bool = False) -> list[Task]:
    """The train is hit, or else the `ship`. ID-66, ER-60: the owner picks, so this may leave a question."""
    return _lose_one(builder, _at_risk(builder, company, why, ship))


def lose_every_load(builder: StateBuilder, company: int, why: str) -> None:
    """UFR-16: all loads, or one spell if there are none."""
    task = _at_risk(builder, company, why, ship=False)
    if not choices(builder, task):
        _take_spell(builder, task)
    while loads := choices(builder, task):
        _take(builder, task, loads[0])


def shed_surplus(builder: StateBuilder) -> list[Task]:
    """ID-40, UFR-33: one load more than the train has slots."""
    if len(builder.train.loads) <= LOCOMOTIVES[builder.realm][builder.train.kind].slots:
        return []
    return _lose_one(
        builder, Task(TaskKind.LOSE_LOAD, builder.me, builder.realm, train=True, why="No free slot")
    )


def counts_as_one(company: Company, realm: Realm) -> bool:
    """UFR-16: a train and the ship that it is loading or unloading."""
    ship = company.crossing
    return (
        ship is not None
        and ship.lies_in is realm
        and ship.stage in (CrossingStage.LOADING, CrossingStage.UNLOADING)
    )


def _alongside(company: Company, realm: Realm) -> bool:
    """The train and its cross-over ship are at the same port."""
    ship, railway = company.crossing, company.railways.get(realm)
    if ship is None or railway is None:
        return False
    if ship.stage is CrossingStage.SAILING:
        return realm is Realm.IRON_DRAGON and railway.train.at == ship.at
    berth = ship.port if realm is ship.origin else ship.destination
    return ship.lies_in is realm and railway.train.at == berth


def _at_risk(view: View, company: int, why: str, ship: bool) -> Task:
    """UFR-16: a load alongside goes before a spell does."""
    owner = view.table.companies[company]
    hit = Task(TaskKind.LOSE_LOAD, company, view.realm, train=not ship, ship=ship, why=why)
    both = replace(hit, train=True, ship=True)
    if counts_as_one(owner, view.realm):
        return both
    return both if _alongside(owner, view.realm) and choices(view, both) and not choices(view, hit) else hit


def _lose_one(builder: StateBuilder, task: Task) -> list[Task]:
    loads = choices(builder, task)
    if len(loads) > 1:
        return [task]
    if loads:
        _take(builder, task, loads[0])
    else:
        _take_spell(builder, task)
    return []


def check_give_up(view: View, action: GiveUp) -> Plan:
    if action not in choices(view, view.task):
        raise Refusal(view.cite("ID-66", "ER-60"), "Choose one of the loads that you carry.")
    return FREE


def give_up(builder: StateBuilder, action: GiveUp, plan: Plan) -> None:
    _take(builder, builder.task, action)
    builder.done()


def _take(builder: StateBuilder, task: Task, choice: GiveUp) -> None:
    company, load = builder.table.companies[task.company], choice.load
    crossing = company.crossing
    if choice.from_ship:
        builder.set_crossing(task.company, load=None)
        if crossing and crossing.stage is CrossingStage.UNLOADING:
            builder.set_crossing(task.company, stage=CrossingStage.MET)
    else:
        builder.set_train(task.company, loads=without(company.railways[task.realm].train.loads, load))
    builder.return_chips(load)
    text = f"{task.why}: {company.name} loses {load.good}."
    builder.emit(LoadLost(load=load.good, home=load.home, ship=choice.from_ship), text, task.company)


def _take_spell(builder: StateBuilder, task: Task) -> None:
    company = builder.table.companies[task.company]
    if task.train and (spells := company.railways[task.realm].train.spells):
        builder.set_train(task.company, spells=spells - 1)
    elif task.ship and company.crossing and company.crossing.spells:
        builder.set_crossing(task.company, spells=company.crossing.spells - 1)
    else:
        return
    builder.emit(SpellLost(), f"{task.why}: {company.name} loses a cross-over spell.", task.company)
