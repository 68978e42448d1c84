"""The one exit for the state and its events. Whatever leaves the host has passed through `sight_of`."""

from collections.abc import Iterable

from ufr_desktop.core.events import Event
from ufr_desktop.core.game import Action, State, View
from ufr_desktop.core.orders import Orders
from ufr_desktop.session.host.session import Session
from ufr_desktop.session.replies import Sight
from ufr_desktop.session.report import Past
from ufr_desktop.session.seats import SeatId


def sight_of(
    session: Session[State, View, Action, Orders],
    player: int | None,
    events: Iterable[Event] = (),
    *,
    sides: Iterable[str] = (),
    step: int | None = None,
) -> Sight[View, Orders]:
    """What a player, or with None the public, may see now or at an earlier step, with those sides' orders."""
    rules = session.game.rules
    state = session.state if step is None else session.state_at(step)
    view = rules.view(state, player, open_cash=session.notes.open_cash or session.decision is None)
    seen = tuple(event for event in events if rules.may_see(view, event))
    orders = {} if player is None else {side: session.notes.orders(SeatId(player, side)) for side in sides}
    if orders and player is not None:  # a partner at another screen shows only what is meant for this one
        for side in set(session.sides) - orders.keys():
            if shown := session.game.for_partner(session.notes.orders(SeatId(player, side))):
                orders[side] = shown
    return Sight(view, seen, orders)


def seat_view(session: Session[State, View, Action, Orders], seat: SeatId) -> View:
    """The player's, with that side's decision in front."""
    return session.game.rules.facing(sight_of(session, seat.player).view, seat.side)


def log_of(
    session: Session[State, View, Action, Orders], player: int | None, first_step: int = 0
) -> tuple[tuple[int, Event], ...]:
    """The events from that step on which the player may now know of, each with its step."""
    rows = list(session.events(first_step))
    seen = set(map(id, sight_of(session, player, (event for _, event in rows)).events))
    return tuple(row for row in rows if id(row[1]) in seen)


def past_of(session: Session[State, View, Action, Orders], player: int | None) -> Past[View]:
    return Past(
        sight_of(session, player).view,
        log_of(session, player),
        lambda step: sight_of(session, player, step=step).view,
    )
