"""Which events of a crayon game are moments, and how each is told."""

from collections.abc import Callable, Iterator
from functools import partial

from ufr_desktop.core.events import Event
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon import events as land
from ufr_desktop.crayon import goal
from ufr_desktop.crayon import ship_events as sea
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.state import Card
from ufr_desktop.crayon.track.network import cities_joined
from ufr_desktop.crayon.view import View
from ufr_desktop.ui.crayon.boards.scenery import event_icon
from ufr_desktop.ui.moments.moment import Moment
from ufr_desktop.ui.moments.sounds import Sound
from ufr_desktop.ui.widgets import theme

MOVE_SOUNDS: dict[type[Event], Sound] = {
    land.TrackBuilt: Sound.CRAYON,
    land.TrainMoved: Sound.TRAIN,
    sea.ShipSailed: Sound.SHIP,
    sea.ShipCastOff: Sound.SHIP,
}


def moments_in(events: tuple[Event, ...], before: View, view: View, own: set[int]) -> Iterator[Moment]:
    """`own` are the companies of the people at this screen, whose moments wait for them."""
    names = [company.name for company in view.table.companies]
    for event in events:
        if event.actor not in names or event.round == 0:
            continue
        company = names.index(event.actor)
        told = partial(
            Moment,
            colour=view.table.companies[company].colour,
            waits=company in own,
            side=event.realm if event.realm in view.options.realms else "",
            round=event.round,
        )
        match event:
            case sea.OpenSeaRolled():
                yield told(
                    title=f"{event.actor} rolls",
                    text="Posts of open sea to cross.",
                    icon="ship",
                    sound=Sound.DICE,
                    dice=event.dice,
                    figure=f"= {sum(event.dice)}",
                )
            case sea.ShipLanded():
                yield _landfall(told, event, events, view)
            case land.LoadDelivered():
                yield _delivery(told, event, view)
            case land.EventCardDrawn():
                card = event_cards(view.boards[Realm(event.realm)])[event.card]
                yield told(
                    title=card.title,
                    text=f"{card.text} Drawn by {event.actor}.",
                    colour=theme.OXBLOOD,
                    icon=event_icon(card),
                    sound=Sound.EVENT,
                    waits=bool(own),
                    event_card=card.number,
                )
            case land.TrackBuilt():
                yield from _cities(told, before, view, company, Realm(event.realm))
            case land.CardDrawn() | land.HandDealt() if company in own:
                draws = [other for other in events if _cards(other) and _same_hand(other, event)]
                if event is draws[-1]:
                    yield _new_cards(told, [card for draw in draws for card in _cards(draw)], event, view)
            case land.GameWon():
                yield told(
                    title=f"{event.actor} wins",
                    text=f"The game is won in round {event.round}.",
                    icon="trophy",
                    sound=Sound.WIN,
                    waits=True,
                    side="",
                    flourish="confetti",
                    gilt=True,
                )


def _landfall(
    told: Callable[..., Moment], event: sea.ShipLanded, events: tuple[Event, ...], view: View
) -> Moment:
    first = any(isinstance(other, sea.LandfallMade) and other.actor == event.actor for other in events)
    board = view.boards[Realm(event.realm)]
    return told(
        title="First landfall" if first else "Landfall",
        text=event.text,
        icon="anchor",
        sound=Sound.LANDFALL,
        place=next((port for port, name in board.ports.items() if name == event.port), None),
        flourish="rings",
        gilt=first,
    )


def _delivery(told: Callable[..., Moment], event: land.LoadDelivered, view: View) -> Moment:
    """UFR-13."""
    realm, doubled = Realm(event.realm), event.home != event.realm
    text = f"{event.load} to {event.city}"
    return told(
        title=f"{event.actor} delivers" + (" at double" if doubled else ""),
        text=f"{text}: twice {event.listed}, for a load from {event.home.label}." if doubled else f"{text}.",
        figure=f"+{realm.money(event.paid)}",
        icon=view.boards[event.home].goods[event.load].symbol,
        sound=Sound.DOUBLED if doubled else Sound.PAYOFF,
        place=view.boards[realm].cities[event.city].centre,
        flourish="coins",
        gilt=doubled,
    )


def _cities(
    told: Callable[..., Moment], before: View, view: View, company: int, realm: Realm
) -> Iterator[Moment]:
    """Track that touches just one major city has joined it to nothing."""
    had, has = (cities_joined(position, company, realm) for position in (before, view))
    if len(has) > max(len(had), 1):
        new, needed = [city for city in has if city not in had], goal.target(view, realm).cities
        yield told(
            title=f"{view.name(company)} joins {listed(city.name for city in new)}",
            text=f"{len(has)} major cities" + (f", of the {needed} to win." if needed >= len(has) else "."),
            icon="track",
            sound=Sound.CITY,
            place=new[0].centre,
            flourish="rings",
        )


def _cards(event: Event) -> tuple[Card, ...]:
    if isinstance(event, land.CardDrawn):
        return (event.card,)
    return event.cards if isinstance(event, land.HandDealt) else ()


def _same_hand(one: Event, other: Event) -> bool:
    return (one.actor, one.realm) == (other.actor, other.realm)


def _new_cards(told: Callable[..., Moment], cards: list[Card], event: Event, view: View) -> Moment:
    """One card is spelt out. Of several, each is told by its best demand."""
    realm = Realm(event.realm)
    hands = [view.boards[realm].cards[card] for card in cards]
    demands = hands[0] if len(cards) == 1 else [max(hand, key=lambda want: want.payoff) for hand in hands]
    lines = [f"{want.load} to {want.city}, {realm.money(want.payoff)}" for want in demands]
    return told(
        title=f"{event.actor} draws {'a card' if len(cards) == 1 else counted(len(cards), 'card')}",
        text="\n".join(lines if len(cards) == 1 else ["The best of each:", *lines]),
        icon="card",
        sound=Sound.CARD,
    )
