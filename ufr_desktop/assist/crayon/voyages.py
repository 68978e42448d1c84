"""A cross-over ship's voyage in words and figures, for the lane and the guide."""

from msgspec import Struct

from ufr_desktop.boards.model import Post
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon.cards.pieces import SHIPS
from ufr_desktop.crayon.crossover import harbour
from ufr_desktop.crayon.sea import lane, seafaring
from ufr_desktop.crayon.state import Crossing, CrossingStage, Purse
from ufr_desktop.crayon.view import View


class Voyage(Struct, frozen=True):
    company: int
    crossing: Crossing
    speed: int
    ecu: int
    corner: str  # or "" until it is declared
    ferry_port: str
    anchors: dict[Realm, Post]
    status: str
    arrival: str
    progress: float  # 0 at the corner, 1 at the ferry port

    @property
    def manifest(self) -> str:
        return harbour.describe(self.ecu, self.crossing.spells, self.crossing.load)


def voyages(view: View) -> list[Voyage]:
    return [found for company in view.table.order if (found := voyage(view, company))]


def voyage(view: View, company: int) -> Voyage | None:
    owner = view.table.companies[company]
    crossing, dragon, europe = owner.crossing, view.boards[Realm.IRON_DRAGON], view.boards[Realm.EURORAILS]
    if crossing is None:
        return None
    anchors = {Realm.IRON_DRAGON: dragon.corners[crossing.corner]} if crossing.corner else {}
    if crossing.ferry_port is not None:
        anchors[Realm.EURORAILS] = crossing.ferry_port
    roll = sum(crossing.dice)
    done = min(crossing.travelled / roll, 1) if roll else 0
    status = _status(view, crossing)
    if crossing.lost_phases:
        status += f"; loses {counted(crossing.lost_phases, 'phase')}"
    return Voyage(
        company,
        crossing,
        SHIPS[crossing.ship].speed,
        owner.purses[Purse.ECU_SHIP],
        crossing.corner or "",
        "" if crossing.ferry_port is None else europe.ports[crossing.ferry_port],
        anchors,
        status,
        _arrival(view, company, crossing),
        done if crossing.outbound else 1 - done,
    )


def _status(view: View, crossing: Crossing) -> str:
    dragon, there = view.boards[Realm.IRON_DRAGON], crossing.bound_for
    home = view.boards[crossing.origin].ports[crossing.port]
    port = "" if crossing.destination is None else view.boards[there].ports[crossing.destination]
    match crossing.stage:
        case CrossingStage.HIRED:
            return f"Hired at {home}"
        case CrossingStage.LOADING:
            return f"A turn loading at {home}"
        case CrossingStage.READY:
            return f"Storm-bound at {home}"
        case CrossingStage.SAILING if crossing.outbound and crossing.corner and crossing.at is not None:
            steps = seafaring.steps_to(dragon, dragon.corners[crossing.corner]).get(crossing.at, 0)
            return f"{counted(steps, 'step')} to the corner"
        case CrossingStage.SAILING:
            return "On the Iron Dragon board"
        case CrossingStage.LANE:
            left = lane.posts_left(crossing)
            if left is None:
                return "Rolls 3 dice next"
            return f"{counted(left, 'post')} left" if left or crossing.corner is None else "Appears next turn"
        case CrossingStage.LANDED:
            return f"Waiting at {port}"
        case CrossingStage.UNLOADING:
            return f"Unloading at {port}"
    return f"Met at {port}"


def _arrival(view: View, company: int, crossing: Crossing) -> str:
    if crossing.stage is CrossingStage.UNLOADING:
        return "Takes one full turn"
    if crossing.stage is CrossingStage.LANDED:
        charge = crossing.bound_for.money(lane.WAITING_CHARGE)
        return (
            f"{charge} a turn unless met by round {crossing.since + 1}"
            if view.table.round <= crossing.since + 1
            else f"Costs {charge} each turn"
        )
    rounds = lane.arrival(view, company)
    if rounds is None:
        return ""
    when = f"round {rounds[0]}" if rounds[0] == rounds[1] else f"rounds {rounds[0]}–{rounds[1]}"
    return f"Lands in {when}" if crossing.outbound else f"At the corner in {when}"
