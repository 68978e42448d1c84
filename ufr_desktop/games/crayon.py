"""Ultimate Fantasy Rails, as a host sees it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Self

from msgspec.structs import replace

from ufr_desktop.assist.crayon.coach.pupil import Pupil
from ufr_desktop.assist.crayon.order_runner import CrayonOrderRunner
from ufr_desktop.assist.crayon.orders import SeatOrders
from ufr_desktop.boards.packs.pack import Pack, load_board
from ufr_desktop.bots.characters import cast
from ufr_desktop.core.chance import Streams
from ufr_desktop.core.events import events_in
from ufr_desktop.core.game import Computer
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import events, ship_events
from ufr_desktop.crayon.actions import Action
from ufr_desktop.crayon.game import CrayonGame
from ufr_desktop.crayon.options import HOUSE_RULES, CrayonSetup, Options
from ufr_desktop.crayon.secret import CrayonState, Secret
from ufr_desktop.crayon.state import PublicState, Purse
from ufr_desktop.crayon.state_builder import LANE
from ufr_desktop.crayon.stuck.stranding import Way, plight
from ufr_desktop.crayon.track.network import cities_joined
from ufr_desktop.crayon.view import View
from ufr_desktop.games import crayon_report
from ufr_desktop.session.game import Game
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.report import Past, Report
from ufr_desktop.session.seats import Seats
from ufr_desktop.storage import blobs
from ufr_desktop.storage.errors import CorruptData

CrayonSession = Session[CrayonState, View, Action, SeatOrders]


class Crayon(Game[CrayonState, View, Action, SeatOrders]):
    name = "crayon"
    actor = "company"
    table_realm = LANE
    has_secrets = True
    state_type = CrayonState
    action_type = Action
    portable_type = PublicState
    event_types = events_in(events, ship_events)
    no_orders = SeatOrders()
    order_runner = CrayonOrderRunner()
    rules: CrayonGame

    def __init__(self, packs: Mapping[Realm, Pack]) -> None:
        boards = {realm: load_board(pack) for realm, pack in packs.items()}
        for realm, board in boards.items():
            if board.realm is not realm:
                raise CorruptData(f"its board for {realm.label} is one for {board.realm.label}")
        self.packs = dict(packs)
        self.boards = tuple(boards.values())
        self.rules = CrayonGame(boards)

    @classmethod
    def stored(cls, packs: bytes) -> Self:
        return cls(_unpacked(packs))

    def computer(self, level: str) -> Computer[View, Action]:
        from ufr_desktop.bots.crayon import computer  # only a process that thinks needs the planners

        return computer(level)

    def stand_in(self) -> Pupil:
        return Pupil()

    def stranded(self, view: View, player: int) -> bool:
        """UFR-46, in either realm, unless its own cash pays for a line to the train, as after a flood."""
        plights = (plight(view, player, realm) for realm in view.options.realms)
        return any(found and Way.BUILD not in found.ways for found in plights)

    def players(self, state: CrayonState) -> tuple[str, ...]:
        return tuple(company.name for company in state.table.companies)

    def sides(self, state: CrayonState) -> tuple[str, ...]:
        return tuple(realm.value for realm in state.table.options.realms)

    def colours(self, state: CrayonState) -> tuple[str, ...]:
        return tuple(company.colour for company in state.table.companies)

    def round(self, state: CrayonState) -> int:
        return state.table.round

    def winners(self, state: CrayonState) -> tuple[int, ...]:
        return () if state.table.winner is None else (state.table.winner,)

    def seed(self, state: CrayonState) -> int:
        return state.secret.streams.seed

    def standings(self, view: View) -> dict[str, object]:
        companies = [
            {
                "name": company.name,
                "colour": company.colour,
                "purses": {str(purse): view.purse(index, purse) for purse in Purse},
                "cities": {
                    str(realm): len(cities_joined(view, index, realm)) for realm in view.options.realms
                },
                "resigned": company.resigned,
            }
            for index, company in enumerate(view.table.companies)
        ]
        return {"goal": view.options.goal, "companies": companies}

    def portable(self, view: View) -> PublicState:
        return view.table

    def arrived(self, portable: PublicState) -> tuple[View, CrayonState]:
        companies = tuple(
            replace(company, purses={purse: min(company.purses.get(purse, 0), 0) for purse in Purse})
            for company in portable.companies
        )
        blank = Secret(Streams(0), dict.fromkeys(portable.lands, ()))
        return View(self.rules.boards, portable), CrayonState(replace(portable, companies=companies), blank)

    def for_partner(self, orders: SeatOrders) -> SeatOrders | None:
        wish = SeatOrders(wish=orders.wish)
        return None if wish == self.no_orders else wish

    def rules_in_words(self, view: View) -> tuple[str, ...]:
        options = view.options
        usual = Options(options.goal, options.targets)
        goal = [
            f"{target.cities} cities and {realm.money(target.cash)} in {realm.label}"
            for realm, target in options.targets.items()
            if target.cities or target.cash
        ]
        changed = [
            rule.title if getattr(options, rule.field) else f"{rule.title}: off"
            for rule in HOUSE_RULES
            if options.goal in rule.goals and getattr(options, rule.field) != getattr(usual, rule.field)
        ]
        return (f"Goal: {'; '.join(goal)}", *changed)

    def report(self, past: Past[View]) -> Report:
        return crayon_report.report(past)


@lru_cache(maxsize=4)
def _unpacked(packs: bytes) -> Mapping[Realm, Pack]:
    """A server's many games on the same boards share one copy of their text."""
    return blobs.unpack(packs, dict[Realm, Pack])


def new_session(setup: CrayonSetup, packs: Mapping[Realm, Pack], seats: Seats) -> CrayonSession:
    """As yet only in memory. The computer players whose characters were left to the seed get them."""
    game = Crayon(packs)
    levels = cast({place: seat.level for place, seat in seats.items() if seat.level}, setup.seed)
    seats = {place: replace(seat, level=levels.get(place)) for place, seat in seats.items()}
    return Session.new(game, setup, game.rules.start(setup), seats)
