"""Moving a train on land: track, cities, ferries, tunnels and magic links."""

from collections.abc import Iterator
from dataclasses import dataclass

from ufr_desktop.boards.model import Ferry, Post, section
from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import money
from ufr_desktop.crayon.actions import Move, PlaceTrain
from ufr_desktop.crayon.cards.event_cards import Effect
from ufr_desktop.crayon.cards.pieces import half
from ufr_desktop.crayon.cards.restrictions import because, restrictions
from ufr_desktop.crayon.draws import events
from ufr_desktop.crayon.events import FeePaid, TrainMoved, TrainPlaced
from ufr_desktop.crayon.state import NOBODY, SPENDING
from ufr_desktop.crayon.state_builder import StateBuilder
from ufr_desktop.crayon.track import ferries
from ufr_desktop.crayon.track.network import magic_links
from ufr_desktop.crayon.view import FREE, Plan, View


@dataclass(frozen=True)
class MovePlan(Plan):
    steps: int = 0  # left afterwards
    halved: bool = False
    rivals: tuple[int, ...] = ()  # who gets a fee
    bribe: int = 0


class Rails:
    """The rules of a single step, for one company's train. Route finding asks them too."""

    def __init__(self, view: View, company: int, realm: Realm) -> None:
        self.view, self.company, self.realm = view, company, realm
        self.board = view.boards[realm]
        self.track = view.table.lands[realm].track
        self.banned = restrictions(view, realm)
        self.links = magic_links(view, realm)
        self.dragon = realm is Realm.IRON_DRAGON

    def ways(self, post: Post) -> Iterator[tuple[Post, int]]:
        """Each milepost one step away, ferries aside, with the owner of the way there."""
        board = self.board
        for other in board.neighbours[post]:
            owner = self.track.get(section(post, other))
            if owner is not None:
                yield other, owner
            elif board.inside_city(post, other):  # ID-28, ER-31
                yield other, NOBODY
        if post in board.tunnel_end:  # ID-54, ID-55
            yield board.tunnel_end[post], NOBODY
        if self.links and post in board.city_at:  # ID-59
            for city in self.links.get(board.city_at[post].name, ()):
                yield from ((other, NOBODY) for other in city.posts)

    def charges(self, owner: int) -> bool:
        """ID-29, ER-32, ER-75."""
        return owner not in (self.company, NOBODY)

    def may_reverse(self, post: Post) -> bool:
        """ID-27, ER-30."""
        return post in self.board.city_at or post in self.board.ports

    def dead_end(self, post: Post, came_from: Post | None, cash: int | None = None) -> bool:
        """Whether a train that begins its turn here may turn back, with that cash or else its company's.

        ID-27: in Iron Dragon, if there is no onward section. UFR-45: if it can pay for none of them.
        """
        if cash is None:
            cash = self.view.table.companies[self.company].purses[SPENDING[self.realm]]
        onward = (other for other in self.board.neighbours[post] if other != came_from)
        owners = {other: self.track.get(section(post, other)) for other in onward}
        tolls = [self.toll(post, other, owner) for other, owner in owners.items() if owner is not None]
        return min(tolls) > cash if tolls else self.dragon

    def toll(self, here: Post, there: Post, owner: int) -> int:
        """ID-29, ID-56, ER-32: the fee and the bribe for this step, as the first of a turn."""
        fee = money.TRACK_FEE if self.charges(owner) else 0
        if self.underground(here, there):
            return fee + money.bribe_due(self.view.table.companies[self.company])
        return fee

    def ferry_owners(self, ferry: Ferry) -> list[int]:
        """ER-45, ER-75: its holders or, if a restart left it running, nobody."""
        if ferry.name in self.view.table.lands[self.realm].free_ferries:
            return [NOBODY]
        return ferries.holders(self.view, ferry)

    def weather(self, here: Post, there: Post, owner: int) -> Refusal | None:
        """What an event has against this step."""
        banned = self.banned
        if card := banned.closed.get(here) or banned.closed.get(there):
            return because(card, "that way is closed.", "ID-70" if self.dragon else "ER-62")
        if not self.dragon and (card := banned.flooded.get(section(here, there))):
            return because(card, "the river cannot be crossed, even in a city.", "ER-63")
        if owner == banned.wildcat:
            return because(
                banned.in_force[Effect.WILDCAT], f"no train moves on {self.view.name(owner)}'s track."
            )
        return None

    def ferry_holders(self, ferry: Ferry) -> list[int]:
        """ER-45, ER-65, ER-66: the holders on whose right the train could cross."""
        holders = self.ferry_owners(ferry)
        if not holders:
            raise Refusal("ER-45", f"Nobody holds the {ferry.name} ferry.")
        if card := self.banned.in_force.get(Effect.FERRY_DISASTER):
            raise because(card, "no ferry sails.", "ER-66")
        if holders == [self.banned.wildcat]:
            raise because(self.banned.in_force[Effect.WILDCAT], "this ferry is closed.", "ER-65")
        return [self.company] if self.company in holders else holders

    def spend_step(self, steps: int, halved: bool, there: Post) -> tuple[int, bool]:
        """The steps left after entering a milepost. ID-65 halves them before that step, ER-35 after it."""
        if halved or there not in self.banned.slow:
            return steps - 1, halved
        return (half(steps) - 1 if self.dragon else half(steps - 1)), True

    def underground(self, here: Post, there: Post) -> bool:
        """ID-55."""
        return self.board.posts[here].underground or self.board.posts[there].underground


def check_place(view: View, action: PlaceTrain) -> Plan:
    """ID-10, ER-10."""
    rule = view.cite("ID-10", "ER-10")
    if view.train.at is not None:
        raise Refusal(rule, "The train is on the board already.")
    if action.post not in view.board.city_at:
        raise Refusal(rule, "A train starts in a city.")
    return FREE


def place(builder: StateBuilder, action: PlaceTrain, plan: Plan) -> None:
    builder.set_train(at=action.post, last_city=action.post)
    city = builder.board.place(action.post)
    builder.emit(
        TrainPlaced(city=city, post=action.post), f"{builder.company.name} starts its train in {city}."
    )
    events.slow_down(builder)


def check_move(view: View, action: Move) -> MovePlan:
    """ID-25, ID-26, ER-28, ER-29: a step a milepost, whoever else stands there."""
    rails, play = Rails(view, view.me, view.realm), view.play
    here, came_from = view.train.at, view.train.came_from
    assert here is not None
    steps, halved, moved = play.steps, play.halved, play.moved
    owners: list[int] = []
    holders: list[int] = []
    underground = False
    for there in action.path:
        if steps == 0:
            reason = f"The train has only {counted(play.steps, 'step')} left."
            if halved and not play.halved:
                reason = "At half rate the train cannot get that far."
            raise Refusal(view.cite("ID-25", "ER-28"), reason)
        ferry = view.board.ferry_at.get(here)
        if ferry and ferry.far(here) == there:
            if moved:
                raise Refusal("ER-42", "A train must begin its turn at the port to take the ferry.")
            holders = rails.ferry_holders(ferry)
            steps, halved = (steps if halved else half(steps)), True  # ER-43, ER-44
        else:
            owners.append(_require_way(view, rails, here, there))
            turning = there == came_from and not rails.may_reverse(here)
            if turning and (moved or not rails.dead_end(here, came_from)):
                raise Refusal(view.cite("ID-27", "ER-30"), "A train turns back only at a city or a port.")
        steps, halved = rails.spend_step(steps, halved, there)
        underground |= rails.underground(here, there)
        came_from, here, moved = here, there, True
    if holders:
        owners.insert(0, _holder_to_pay(action, holders, [*play.paid, *owners]))
    rivals = tuple(
        owner for owner in dict.fromkeys(owners) if rails.charges(owner) and owner not in play.paid
    )
    bribe = money.bribe_due(view.company) if underground and not play.bribed_moving else 0  # ID-56
    cost = len(rivals) * money.TRACK_FEE + bribe
    rule = view.cite("ID-29", "ER-32") if rivals else "ID-56"
    money.require_cash(view, cost, "Going that way", action.borrow, rule)
    return MovePlan(cost, steps, halved, rivals, bribe)


def move(builder: StateBuilder, action: Move, plan: MovePlan) -> None:
    money.borrow_for(builder, plan.cost)
    for rival in plan.rivals:
        pay_fee(builder, rival)
    if plan.bribe:
        money.pay_bribe(builder)
        builder.set_play(bribed_moving=True)
    advance(builder, action.path, plan)


def pay_fee(builder: StateBuilder, rival: int) -> None:
    """ID-29, ER-32: once for each rival in a turn."""
    builder.pay(money.TRACK_FEE, "fee", to=rival)
    builder.set_play(paid=(*builder.play.paid, rival))
    fee, name = builder.money(money.TRACK_FEE), builder.name(rival)
    builder.emit(FeePaid(to=name), f"{builder.company.name} pays {fee} to run on {name}'s track.")


def advance(builder: StateBuilder, path: tuple[Post, ...], plan: MovePlan) -> None:
    train = builder.train
    assert train.at is not None
    trail = (train.at, *path)
    cities = [post for post in path if post in builder.board.city_at]
    last_city = cities[-1] if cities else train.last_city
    builder.set_train(at=path[-1], came_from=trail[-2], last_city=last_city, slow_start=False)
    builder.set_play(steps=plan.steps, halved=plan.halved, moved=True)
    verb, end = "sails" if train.aboard else "runs", builder.board.place(path[-1])
    if (ferry := builder.board.ferry_at.get(path[0])) and ferry.far(path[0]) == train.at:
        verb = f"takes the {ferry.name} ferry and runs"
    builder.emit(
        TrainMoved(path=trail), f"{builder.company.name} {verb} {counted(len(path), 'step')} to {end}."
    )


def _require_way(view: View, rails: Rails, here: Post, there: Post) -> int:
    owner = dict(rails.ways(here)).get(there)
    if owner is None:
        cities = {view.board.city_at[post].name for post in (here, there) if post in view.board.city_at}
        if any(cities == set(link.cities) for link in view.board.magic_links):
            raise Refusal("ID-62" if not rails.links else "ID-61", "That magic link is not open.")
        raise Refusal(view.cite("ID-25", "ER-28"), "There is no track that way.")
    if refusal := rails.weather(here, there, owner):
        raise refusal
    return owner


def _holder_to_pay(action: Move, holders: list[int], paid: list[int]) -> int:
    """ER-45: the mover's choice, unless a holder is paid in this turn anyway."""
    if action.ferry_holder is not None and action.ferry_holder not in holders:
        raise Refusal("ER-45", "That company cannot be paid for this ferry.")
    chosen = holders[0] if action.ferry_holder is None else action.ferry_holder
    return next((holder for holder in holders if holder in paid), chosen)
