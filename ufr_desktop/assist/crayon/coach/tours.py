"""One of `hard`'s tours as the orders that a person could have given."""

import copy
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from ufr_desktop.boards.model import Post
from ufr_desktop.bots.crayon.planning import errands
from ufr_desktop.bots.crayon.planning.jobs import Deed, JobStop
from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.planning.trip import Hop, PlannedTrip, works_for
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.plans.model import Errand, TripStop
from ufr_desktop.crayon.plans.upkeep import good_of
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.state import NOBODY
from ufr_desktop.crayon.trains.cargo import SPELL_PRICE
from ufr_desktop.crayon.view import View


def stops_of(books: Books, planned: PlannedTrip) -> tuple[TripStop, ...]:
    view, stops, done, start = books.view, [], 0, planned.start
    for at, calls in groupby(_calls(books, planned), itemgetter(0)):
        hops, jobs = planned.hops[done:at], [call[1:] for call in calls]
        way = (start, *_posts(view, hops))
        owners = {hop.owner for hop in hops if hop.owner is not None} - {view.me, NOBODY}
        in_town = all(isinstance(job.place, str) for job, _ in jobs)
        post = view.board.city_at[way[-1]].centre if in_town else way[-1]
        errands_here = tuple(errand for _, errand in jobs)
        stops.append(TripStop(post, errands_here, in_town, rivals=tuple(sorted(owners)), way=way))
        done, start = at, way[-1]
    return tuple(stops)


def _posts(view: View, hops: list[Hop]) -> Iterator[Post]:
    for hop in hops:
        yield from seafaring.course(view.board, hop.start, hop.end) or () if hop.by_sea else [hop.end]


def _calls(books: Books, planned: PlannedTrip) -> Iterator[tuple[int, JobStop, Errand]]:
    view, style = books.view, books.style
    works, paid, fetched_for = works_for(view, planned.hops), 0, set[JobStop]()
    for index, (at, job) in enumerate(planned.stops):
        good = good_of(view, job.load, view.realm) if job.load else ""
        spent = sum(work.price for work in works if work.hop < at) + sum(hop.fee for hop in planned.hops[:at])
        then = copy.copy(books)
        then.money += paid - round(spent)
        match job.deed:
            case Deed.PICK_UP:
                later = (other for _, other in planned.stops[index:] if other not in fetched_for)
                user = next(other for other in later if other.load == job.load and other.slots < 0)
                fetched_for.add(user)
                yield at, job, Errand("pick up", good, user.card)
            case Deed.DELIVER:
                paid += job.cash
                yield at, job, Errand("deliver", good, job.card)
            case Deed.BUY_SPELLS:
                spare = planned.spare_cash(view, works, style.working_cash) - style.home_cash
                count = max(min(errands.spells_wanted(books), 1 + int(spare) // SPELL_PRICE), 1)
                paid -= count * SPELL_PRICE
                yield at, job, Errand("buy spells", amount=count)
            case Deed.EXCHANGE:
                amount = -books.ecu if job.cash > 0 else then.ecu_to_send() - books.ecu
                yield at, job, Errand("exchange", amount=amount)
            case Deed.LAUNCH:
                ecu = then.ecu_to_send()
                city = view.board.city_at.get(job.place) if isinstance(job.place, int) else None
                if view.realm is Realm.IRON_DRAGON and city and city.exchange and ecu > books.ecu:
                    yield at, job, Errand("exchange", amount=ecu - books.ecu)
                yield at, job, Errand("cross over", good, amount=ecu)
            case Deed.MEET:
                paid += job.cash
                yield at, job, Errand("meet", good)
