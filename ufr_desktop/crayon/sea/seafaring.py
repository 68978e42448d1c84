"""Sailing on the Iron Dragon board, for a ship with or without a train."""

from collections.abc import Sequence
from functools import lru_cache

from ufr_desktop.boards.model import Board, Post
from ufr_desktop.boards.steps import steps_from
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon.actions import Shelter
from ufr_desktop.crayon.cards.event_cards import Effect
from ufr_desktop.crayon.cards.restrictions import restrictions
from ufr_desktop.crayon.ship_events import ShipSheltered
from ufr_desktop.crayon.state import Company, CrossingStage, Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.view import FREE, Plan, View


def storm(view: View) -> bool:
    return Effect.SEA_STORM in restrictions(view, Realm.IRON_DRAGON).in_force


def require_calm(view: View) -> None:
    """ID-75."""
    restrictions(view, Realm.IRON_DRAGON).forbid(Effect.SEA_STORM, "no boarding, landing or leaving port.")


@lru_cache(maxsize=128)
def steps_to(board: Board, goal: Post) -> dict[Post, int]:
    """Ship steps from everywhere to a port or sea point, through no other port (ID-49)."""

    def onward(post: Post) -> Sequence[Post]:
        return board.sea_neighbours[post] if post == goal or post not in board.ports else ()

    return steps_from([goal], onward)


def course(board: Board, start: Post, goal: Post) -> tuple[Post, ...] | None:
    """A shortest way by sea, without `start`, as straight as the lattice allows."""
    steps, path = steps_to(board, goal), [start]
    if start not in steps:
        return None
    x, y = board.posts[goal].at
    while path[-1] != goal:
        nearer = [post for post in board.sea_neighbours[path[-1]] if steps.get(post) == steps[path[-1]] - 1]
        open_water = [post for post in nearer if post == goal or post not in board.ports]
        path.append(
            min(
                open_water,
                key=lambda post: (board.posts[post].at[0] - x) ** 2 + (board.posts[post].at[1] - y) ** 2,
            )
        )
    return tuple(path[1:])


def require_sailable(view: View, start: Post, path: Sequence[Post], steps: int) -> None:
    """ID-48, ID-49."""
    board = view.boards[Realm.IRON_DRAGON]
    if len(path) > steps:
        raise Refusal("ID-48", f"The ship has only {counted(steps, 'step')} left.")
    for index, (here, there) in enumerate(zip((start, *path), path, strict=False)):
        if index and here in board.ports:
            raise Refusal("ID-49", "A ship that enters a port stops there.")
        if there not in board.sea_neighbours[here]:
            raise Refusal("ID-48", "A ship sails between neighbouring sea points.")
        if here in board.ports or there in board.ports:
            require_calm(view)


def afloat_at(company: Company) -> Post | None:
    """Where its ship is on the Iron Dragon board: one with the train, or one that has cast off (UFR-31)."""
    if company.crossing and company.crossing.stage is CrossingStage.SAILING:
        return company.crossing.at
    railway = company.railways.get(Realm.IRON_DRAGON)
    return railway.train.at if railway and railway.train.aboard else None


def run_for_shelter(builder: StateBuilder, company: int) -> list[Task]:
    """ID-75: to the port that is fewest ship steps away. The owner breaks ties."""
    board, at = builder.board, afloat_at(builder.table.companies[company])
    if at is None or at in board.ports:
        return []
    away = {port: steps_to(board, port)[at] for port in sorted(board.ports) if at in steps_to(board, port)}
    nearest = tuple(port for port, steps in away.items() if steps == min(away.values()))
    if len(nearest) > 1:
        return [Task(TaskKind.SHELTER, company, builder.realm, posts=nearest, why="Storms at Sea")]
    if nearest:
        _put_in(builder, company, nearest[0])
    return []


def check_shelter(view: View, action: Shelter) -> Plan:
    if action.port not in view.task.posts:
        raise Refusal("ID-75", "The ship must go to one of the nearest ports.")
    return FREE


def shelter(builder: StateBuilder, action: Shelter, plan: Plan) -> None:
    _put_in(builder, builder.me, action.port)
    builder.done()


def _put_in(builder: StateBuilder, company: int, port: Post) -> None:
    if builder.table.companies[company].crossing:
        builder.set_crossing(company, at=port)
    else:
        builder.set_train(company, at=port, came_from=None)
    name = builder.board.ports[port]
    builder.emit(ShipSheltered(port=name), f"{builder.name(company)}'s ship shelters at {name}.", company)
