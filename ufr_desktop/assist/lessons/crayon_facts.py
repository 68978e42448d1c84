"""What a lesson can ask about the learner's company in a crayon game."""

from collections.abc import Mapping, Sequence

from ufr_desktop.assist.lessons.model import LEARNER
from ufr_desktop.boards.model import Board, Post
from ufr_desktop.core.events import Event
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.actions import DiscardHand, PickForeman
from ufr_desktop.crayon.cards.pieces import race_of
from ufr_desktop.crayon.events import LoadDelivered
from ufr_desktop.crayon.plans.model import TripOrders
from ufr_desktop.crayon.state import ECU, Card, Purse, TaskKind
from ufr_desktop.crayon.track.foremen import for_hire
from ufr_desktop.crayon.view import View


def posts_named(board: Board, place: str) -> tuple[Post, ...]:
    """A city's mileposts with its centre first, or a port, tunnel or corner. None if the board lacks it."""
    if city := board.cities.get(place):
        return (city.centre, *(post for post in city.posts if post != city.centre))
    named = {name: post for post, name in board.ports.items()}
    named |= {f"{tunnel.name} tunnel": tunnel.surface for tunnel in board.tunnels}
    named |= {f"{name} corner": post for name, post in board.corners.items()}
    return (named[place],) if place in named else ()


class CrayonFacts:
    def __init__(
        self, view: View, trips: Mapping[Realm, TripOrders], deeds: Sequence[tuple[int, Event]]
    ) -> None:
        self._view, self._trips, self._deeds = view, trips, deeds
        self._company = view.table.companies[LEARNER]
        self._trains = [railway.train for railway in self._company.railways.values()]

    def knows(self, verb: str, rest: str) -> bool:
        view, company, crossing = self._view, self._company, self._company.crossing
        match verb:
            case "round":
                return view.table.round >= int(rest)
            case "in":
                return bool(view.table.agenda) and view.realm == rest
            case "moving":
                return (
                    self._playing
                    and view.play.phase == "operate"
                    and not view.play.halted
                    and view.play.steps > 0
                )
            case "may-discard":
                return self._playing and referee.allowed(view, DiscardHand())
            case "may-hire":
                hires = (PickForeman(name) for name in for_hire(view))
                return self._playing and any(referee.allowed(view, hire) for hire in hires)
            case "planned":
                return bool(view.table.agenda) and not self._trips[view.realm].empty
            case "bound":
                return any(
                    stop.post in posts_named(view.boards[realm], rest)
                    for realm, trip in self._trips.items()
                    for stop in trip.stops
                )
            case "holds":
                return bool(self._cards(rest))
            case "ticked":
                return any(
                    errand.card == card and errand.good == rest.partition(" to ")[0]
                    for realm, card in self._cards(rest)
                    for errand in self._trips[realm].errands("deliver")
                )
            case "carries":
                return any(load.good == rest for train in self._trains for load in train.loads)
            case "at":
                return any(
                    railway.train.at in posts_named(view.boards[realm], rest)
                    for realm, railway in company.railways.items()
                )
            case "aboard":
                return any(train.aboard for train in self._trains)
            case "foreman":
                return race_of(company) == rest
            case "spells":
                aboard = crossing.spells if crossing else 0
                return aboard + sum(train.spells for train in self._trains) >= int(rest)
            case "spell-for-europe":
                europe = company.railways.get(Realm.EURORAILS)
                return bool((europe and europe.train.spells) or (crossing and crossing.spells))
            case "ecu":
                return company.purses[ECU[Realm.IRON_DRAGON]] >= int(rest)
            case "ship":
                way = crossing and ("outbound" if crossing.outbound else "homebound")
                return crossing is not None and rest in (way, crossing.stage)
            case "ships":
                return bool(crossing and crossing.load and crossing.load.good == rest)
            case "shipped":
                return company.purses[Purse.ECU_SHIP] >= int(rest)
            case "doubled":
                return any(
                    isinstance(event, LoadDelivered) and event.paid > event.listed for _, event in self._deeds
                )
        raise ValueError(f"A crayon lesson has no fact {verb!r}.")

    @property
    def _playing(self) -> bool:
        view = self._view
        return bool(view.table.agenda) and (view.me, view.task.kind) == (LEARNER, TaskKind.PLAY)

    def _cards(self, wanted: str) -> list[tuple[Realm, Card]]:
        """Those in hand with a demand such as "Hops to Ruhr"."""
        return [
            (realm, card)
            for realm, railway in self._company.railways.items()
            for card in railway.hand
            if any(
                f"{demand.load} to {demand.city}" == wanted for demand in self._view.boards[realm].cards[card]
            )
        ]
