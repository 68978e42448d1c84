"""One railway's plan. It is checked against every view, and made again when it no longer holds."""

import random
from collections.abc import Sequence
from statistics import fmean

from ufr_desktop.boards.model import Section
from ufr_desktop.bots.crayon import errands
from ufr_desktop.bots.crayon.atlas import Atlas
from ufr_desktop.bots.crayon.backbone import Backbone
from ufr_desktop.bots.crayon.ground import Ground
from ufr_desktop.bots.crayon.jobs import ERRAND, Job, demand_jobs
from ufr_desktop.bots.crayon.legs import Legs
from ufr_desktop.bots.crayon.levels import Style
from ufr_desktop.bots.crayon.outlook import outlook_of
from ufr_desktop.bots.crayon.shipping import Books
from ufr_desktop.bots.crayon.tours import Search, Tour
from ufr_desktop.bots.crayon.trip import Trip
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import harbour, money, victory
from ufr_desktop.crayon.hands import HAND
from ufr_desktop.crayon.state import Card, Stage
from ufr_desktop.crayon.view import View

_TRIAL_BEAM = 2
_SHUN_ROUNDS = 10
_STALE_ROUNDS = 8


class Planner:
    def __init__(self, realm: Realm, style: Style) -> None:
        self.realm, self.style = realm, style
        self.trip: Trip | None = None
        self.poor = False  # a fresh hand would be better
        self.borrows = False
        self.idle_since: int | None = None  # the round from which no trip could be paid for
        self.atlas: Atlas | None = None
        self._shunned: dict[Section, int] = {}  # sections that the referee refused, with the round
        self._made_for: object = None
        self._made_in = 0
        self._atlas_for: object = None
        self._backbone: Backbone | None = None
        self._backbone_for: object = None

    @property
    def forgotten(self) -> bool:
        return self._made_for is None

    def forget(self) -> None:
        self._made_for = None

    def shun(self, view: View, pair: Section) -> None:
        self._shunned[pair] = view.table.round
        self._backbone_for = None
        self.forget()

    def backbone(self, view: View, exact: bool = False) -> Backbone:
        """Unless `exact`, it may not know of rivals' latest track."""
        land = view.table.lands[self.realm]
        own = [owner for owner in land.track.values() if owner == view.me]
        key = (len(own), len(land.track), view.company.foreman, land.rainbow, view.table.round)
        if self._backbone is None or self._backbone_for is None or (exact and key != self._backbone_for):
            self._backbone, self._backbone_for = Backbone(self._ground(view)), key
        return self._backbone

    def backbone_cost(self, view: View) -> int:
        """What was left of the backbone when it was last laid out, less what has been built of it."""
        backbone, track = self.backbone(view), view.table.lands[self.realm].track
        return sum(price for pair, price in backbone.prices.items() if track.get(pair) != view.me)

    def update(self, books: Books) -> None:
        """Keep the trip if nothing that it rests on has changed."""
        view, now = books.view, books.view.table.round
        crossing = view.company.crossing
        reasons = (
            view.railway.hand,
            view.company.foreman,
            view.land.rainbow,
            errands.purpose(books),
            errands.promised_card(books),
            crossing is None,
            self._guarding(books),
            now if self.poor or self.trip is None else None,
        )
        fresh = self._made_in <= now < self._made_in + _STALE_ROUNDS
        if reasons[:-1] == self._made_for and fresh and reasons[-1] in (None, self._made_in):
            if self.trip is None or self.trip.holds(view):
                return
        self._plan(books)
        self._made_for, self._made_in = reasons[:-1], now

    def spendable(self, books: Books) -> int:
        """Cash, without what a hired ship is to carry and what is about to win the game."""
        view, cash = books.view, books.view.cash
        if harbour.in_port(view, Stage.HIRED):
            cash -= max(books.ecu_to_send() - (books.money - cash), 0)
        if self._guarding(books):
            cash = min(cash, -books.short[self.realm])
        return cash

    def search(self, books: Books, chores: Sequence[Job], credit: int = 0) -> Search:
        view = books.view
        places = (stop.place for job in chores for stop in job.stops)
        ports = sorted({it for it in places if not isinstance(it, str)})
        ground = self._ground(view)
        key = (view.land.track, view.land.washouts, view.land.rainbow, view.company.foreman, view.train.kind)
        key += (view.company.crossing is None, ports, sorted(self._shunned))  # type: ignore[assignment]
        if self.atlas is None or key != self._atlas_for:
            self.atlas, self._atlas_for = Atlas(ground, self.style, ports), key
            self._backbone, self._backbone_for = self.atlas.backbone, ()
        cash = self.spendable(books) + credit
        outlook = outlook_of(view, self.style, self.atlas.backbone.cost, cash, books.last_lap)
        return Search(Legs(self.atlas, view), outlook)

    def _ground(self, view: View) -> Ground:
        now = view.table.round
        self._shunned = {it: then for it, then in self._shunned.items() if then <= now < then + _SHUN_ROUNDS}
        return Ground(view, self.realm, sorted(self._shunned))

    def _guarding(self, books: Books) -> bool:
        """This realm's goal is met and the other's nearly so."""
        if not books.last_lap or books.short[self.realm] > 0:
            return False
        return victory.target(books.view, self.realm).cash > 0

    def _plan(self, books: Books) -> None:
        view, chores, promised = books.view, errands.errands(books), errands.promised_card(books)
        jobs = [it for it in demand_jobs(view, view.railway.hand) if it.stops[-1].card != promised] + chores
        search = self.search(books, chores)
        tours = search.best(jobs, self.style.beam)
        self.borrows = not tours and money.credit_left(view) > 0 and not self._guarding(books)
        if self.borrows:
            search = self.search(books, chores, money.credit_left(view))
            tours = search.best(jobs, self.style.beam)
        self.trip = Trip.of(tours[0], search.legs) if tours else None
        if tours:
            self.idle_since = None
            self.poor = promised is None and self.is_poor(view, search, tours[0])
        else:
            self.idle_since = min(self.idle_since or view.table.round, view.table.round)
            self.poor = True

    def is_poor(self, view: View, search: Search, best: Tour) -> bool:
        """Try some hands made of the cards not yet seen. Discarding costs a turn, and can be repeated."""
        if not self.style.trial_hands or best.uses & ERRAND or view.train.aboard:
            return False
        if view.opening and self.realm is Realm.EURORAILS:  # ER-9
            return False
        if best.score > self.style.good_hand:
            return False
        unseen, chance = unseen_cards(view), random.Random(f"{view.table.round} {view.railway.hand}")
        scores = []
        for _ in range(self.style.trial_hands if len(unseen) >= HAND else 0):
            tours = search.best(list(demand_jobs(view, chance.sample(unseen, HAND))), _TRIAL_BEAM)
            scores += [tours[0].score if tours else None]
        if all(it is None for it in scores):
            return False
        fresh = min(it for it in scores if it is not None) - search.outlook.turn
        for _ in range(10):
            fresh = fmean(fresh if it is None else max(it, fresh) for it in scores) - search.outlook.turn
        return best.score < fresh - self.style.discard_margin


def unseen_cards(view: View) -> list[Card]:
    """The demands that could be drawn next, as anyone who counts the cards knows."""
    railways = (company.railways.get(view.realm) for company in view.table.companies)
    held = {card for railway in railways if railway for card in railway.hand}
    unseen = set(view.board.cards) - held - set(view.land.discards)
    return sorted(unseen if len(unseen) >= 3 * HAND else set(view.board.cards) - held)
