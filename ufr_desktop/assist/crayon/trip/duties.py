"""A trip's errands as the planner's duties, and an ordering of them as stops again."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from ufr_desktop.assist.crayon.trip.edits import places_for
from ufr_desktop.bots.crayon.graph.travel_graph import Target
from ufr_desktop.bots.crayon.planning.errands import corner_for
from ufr_desktop.bots.crayon.planning.trip import stop_for, ways_for
from ufr_desktop.bots.crayon.touring.jobs import Deed, JobStop, strikes
from ufr_desktop.bots.crayon.touring.legs import Legs
from ufr_desktop.bots.crayon.touring.ordering import Ordering, TripDuty
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.plans.budget import listed_payoff
from ufr_desktop.crayon.plans.model import Errand, TripOrders, TripStop
from ufr_desktop.crayon.plans.upkeep import good_of, loads_of
from ufr_desktop.crayon.plans.ways import afloat
from ufr_desktop.crayon.sea import lane
from ufr_desktop.crayon.state import Purse
from ufr_desktop.crayon.trains.cargo import SPELL_PRICE
from ufr_desktop.crayon.view import View

_SEA_STEP = 0.6  # the worth of each step that a cross-over ship need not sail
_Call = tuple[Errand | None, TripStop]  # None for a stop that has no errand


class Duties:
    """`all` has one for each errand, with a pick-up for every load that is wanted and not aboard."""

    def __init__(self, view: View, trip: TripOrders) -> None:
        self._view, self._trip, self._closed = view, trip, strikes(view)
        self._steered = tuple(stop for stop in trip.stops[:1] if afloat(view.board, stop.post))
        self._loads = loads_of(view, view.me, view.realm)
        self.aboard = Counter[str]()
        self._calls = self._with_pick_ups(list(self._asked()))
        self.all = [self._duty(index) for index in range(len(self._calls))]

    def trip(self, found: Ordering, legs: Legs) -> TripOrders:
        view, stops = self._view, list[TripStop]()
        errands = self._labelled([self._calls[index][0] for index in found.duties])
        visits = zip(found.tour.stops, found.duties, errands, ways_for(found.tour, legs), strict=True)
        for place, group in groupby(visits, lambda visit: visit[0].place):
            here = list(group)
            olds = [self._calls[index][1] for _, index, _, _ in here]
            stop = stop_for(view, place, tuple(errand for _, _, errand, _ in here if errand), here[0][3])
            stops.append(replace(stop, pinned=any(old.pinned for old in olds), fast=olds[0].fast))
            if len(stops) > 1 and self._exchanges_for(*stops[-2:]):
                before, stop = stops[-2:]
                rivals, way = tuple(sorted({*before.rivals, *stop.rivals})), before.way + stop.way[1:]
                stops[-2:] = [replace(stop, errands=before.errands + stop.errands, way=way, rivals=rivals)]
        return replace(self._trip, stops=(*self._steered, *stops))

    def _exchanges_for(self, before: TripStop, stop: TripStop) -> bool:
        """UFR-8, UFR-40: in a port that exchanges, the ship is hired first and both take one turn."""
        hires = any(errand.kind == "cross over" for errand in stop.errands)
        exchanges = any(errand.kind == "exchange" for errand in before.errands)
        return hires and exchanges and stop.post in before.goals(self._view.board)

    def _asked(self) -> Iterator[_Call]:
        """Planning finds the ships for itself, so orders to board and to land are left out."""
        boarded = False
        for stop in self._trip.stops:
            yield from ((errand, stop) for errand in stop.errands if errand.kind != "board")
            if not (stop.errands or boarded or afloat(self._view.board, stop.post)):
                yield None, stop
            boarded = any(errand.kind == "board" for errand in stop.errands)

    def _with_pick_ups(self, calls: list[_Call]) -> list[_Call]:
        view, lacking = self._view, Counter[str]()
        have = Counter(good_of(view, load, view.realm) for load in self._loads)
        for errand, _ in calls:
            if errand:
                lacking[errand.good] -= errand.slots
        for call in list(calls):
            errand, stop = call
            free = errand and errand.kind == "pick up" and errand.card and not (errand.chosen or stop.pinned)
            if errand and free and lacking[errand.good] < have[errand.good]:
                lacking[errand.good] += 1
                calls.remove(call)
        for good, count in lacking.items():
            self.aboard[good] = max(min(count, have[good]), 0)
            users = [errand for errand, _ in calls if errand and errand.good == good and errand.slots < 0]
            sources = view.board.sources.get(good, ())
            for user in users[::-1][: max(count - have[good], 0)] if sources else ():
                calls.append((Errand("pick up", good, user.card), TripStop(sources[0].centre, (), True)))
        return calls

    def _labelled(self, errands: list[Errand | None]) -> list[Errand | None]:
        """Each pick-up names the card that its load will fill. Loads that are aboard go first."""
        for good in {errand.good for errand in errands if errand and errand.kind == "pick up"}:
            fetches = [
                (index, errand)
                for index, errand in enumerate(errands)
                if errand and (errand.kind, errand.good) == ("pick up", good) and errand.card
            ]
            cards = [
                errand.card
                for errand in errands
                if errand and (errand.kind, errand.good) == ("deliver", good)
            ]
            if not any(errand.chosen for _, errand in fetches):
                for (index, errand), card in zip(fetches[::-1], cards[::-1], strict=False):
                    errands[index] = replace(errand, card=card)
        return errands

    def _duty(self, index: int) -> TripDuty:
        errand, stop = self._calls[index]
        choices = tuple(self._job_stop(errand, stop, place) for place in self._places(errand, stop))
        after = sum(1 << other for other in range(len(self._calls)) if self._precedes(other, index))
        pin = self._trip.stops.index(stop) - len(self._steered) if stop.pinned else None
        return TripDuty(choices, errand.good if errand else "", after, pin)

    def _precedes(self, first: int, second: int) -> bool:
        one, other = self._calls[first][0], self._calls[second][0]
        if _by_hand(one) and _by_hand(other):
            return first < second
        if one is None or other is None:
            return False
        if other.kind == "cross over":
            return one.kind == "buy spells" or (one.kind == "exchange" and one.amount > 0)
        if one.kind == "meet" and other.kind == "exchange":
            return other.amount < 0
        return one.kind == "pick up" and one.chosen and other.kind == "deliver" and one.card == other.card

    def _places(self, errand: Errand | None, stop: TripStop) -> list[Target]:
        view, board = self._view, self._view.board
        city = board.city_at.get(stop.post)
        at_port = errand is None or errand.kind in ("cross over", "meet")
        here: Target = city.name if city and (stop.whole_city or not at_port) else stop.post
        if errand is None or errand.chosen or stop.pinned or (_by_hand(errand) and stop.errands):
            return [here]
        if errand.kind == "pick up":
            return [source.name for source in board.sources[errand.good]]
        posts = places_for(view, view.me, view.realm, errand)
        if errand.kind == "cross over" and board.corners:
            posts = [port for port in posts if corner_for(board, port)]
        return [post if at_port else board.place(post) for post in posts] or [here]

    def _job_stop(self, errand: Errand | None, stop: TripStop, place: Target) -> JobStop:
        view, europe = self._view, self._view.realm is Realm.EURORAILS
        opens = self._closed.get(place, 0.0) if isinstance(place, str) else 0.0
        if errand is None:
            return JobStop(Deed.VISIT, place)
        purses, slots = view.company.purses, errand.slots
        match errand.kind:
            case "deliver":
                foreign = (load for load in self._loads if load.home is not view.realm)
                double = errand.good in (good_of(view, load, view.realm) for load in foreign)  # UFR-13
                paid = listed_payoff(view, stop, errand) * (2 if double else 1)
                return JobStop(Deed.DELIVER, place, card=errand.card, slots=slots, cash=paid, opens=opens)
            case "buy spells":
                return JobStop(Deed.BUY_SPELLS, place, cash=-max(errand.amount, 1) * SPELL_PRICE, opens=opens)
            case "exchange":
                return JobStop(Deed.EXCHANGE, place, cash=-errand.amount, stay=0.5)
            case "cross over":
                sailing = corner_for(view.board, place) if isinstance(place, int) else None
                worth = -_SEA_STEP * sailing[0] if sailing else 0.0
                cash = -errand.amount if europe else 0
                return JobStop(Deed.LAUNCH, place, slots=slots, cash=cash, worth=worth, stay=0.5 - slots)
            case "meet":
                due = lane.arrival(view, view.me)
                opens = sum(due) / 2 - view.table.round if due else 0.0
                cash = purses[Purse.ECU_SHIP] if europe else 0
                return JobStop(
                    Deed.MEET, place, None, 0, slots, cash, 1.0, lane.WAITING_CHARGE, opens, 0.5 + slots
                )
        return JobStop(Deed.PICK_UP if slots > 0 else Deed.VISIT, place, slots=slots, opens=opens)


def _by_hand(errand: Errand | None) -> bool:
    """What a click on the board gave. These keep their places on the board, and their order."""
    return errand is None or errand.kind == "drop" or (errand.kind == "pick up" and not errand.card)
