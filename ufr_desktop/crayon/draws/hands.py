"""Demand cards: dealing, drawing and discarding."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon.actions import DiscardCard, DiscardHand
from ufr_desktop.crayon.draws import events, losses
from ufr_desktop.crayon.events import CardDiscarded, CardDrawn, HandDealt, HandDiscarded, Reshuffled
from ufr_desktop.crayon.state import Card, Task, TaskKind
from ufr_desktop.crayon.state_builder import StateBuilder, without
from ufr_desktop.crayon.view import FREE, Plan, View

HAND = 3  # ID-34, ER-52


def deal(builder: StateBuilder, company: int, realm: Realm, count: int) -> None:
    """ID-4, ID-9, ER-6: events do nothing and are shuffled back, unless ER-77 keeps them out."""
    hand: list[Card] = []
    passed: list[Card] = []
    while len(hand) < count:
        card = _draw(builder, realm)
        (hand if card > 0 else passed).append(card)
    builder.set_railway(company, realm, hand=tuple(hand))
    if realm is Realm.EURORAILS and builder.options.fewer_events:
        builder.set_land(realm, aside=(*builder.table.lands[realm].aside, *passed))
    elif passed:
        _set_deck(builder, realm, builder.chance.shuffled(realm, (*builder.secret.decks[realm], *passed)))
    builder.emit(HandDealt(cards=tuple(hand)), "", company, realm)


def refill(builder: StateBuilder) -> None:
    """ID-34, ER-52: one card at a time, each event resolved before the next draw."""
    if len(builder.railway.hand) >= HAND:
        builder.done()
    elif (card := _draw(builder, builder.realm)) < 0:
        events.resolve(builder, -card)
    else:
        builder.set_railway(hand=(*builder.railway.hand, card))
        builder.emit(CardDrawn(card))


def replace_cards(builder: StateBuilder, *cards: Card) -> None:
    discard(builder, builder.realm, *cards)
    builder.ask_first(Task(TaskKind.REFILL, builder.me, builder.realm))


def discard(builder: StateBuilder, realm: Realm, *cards: Card) -> None:
    hand = builder.company.railways[realm].hand
    for card in cards:
        hand = without(hand, card)
    builder.set_railway(realm=realm, hand=hand)
    builder.set_land(realm, discards=(*builder.table.lands[realm].discards, *cards))


def check_discard_hand(view: View, action: DiscardHand) -> Plan:
    if view.opening and view.realm is Realm.EURORAILS:
        raise Refusal("ER-9", "A hand cannot be discarded in the opening rounds.")
    return FREE


def discard_hand(builder: StateBuilder, action: DiscardHand, plan: Plan) -> None:
    """ID-13, ER-13."""
    builder.emit(HandDiscarded(), f"{builder.company.name} discards its hand.")
    if builder.opening:  # ID-9
        discard(builder, builder.realm, *builder.railway.hand)
        deal(builder, builder.me, builder.realm, HAND)
    else:
        replace_cards(builder, *builder.railway.hand)
    losses.end_play(builder)


def check_discard_card(view: View, action: DiscardCard) -> Plan:
    if action.card not in view.railway.hand:
        raise Refusal(view.cite("ID-81", "ER-90"), "Discard one of your own cards.")
    return FREE


def discard_card(builder: StateBuilder, action: DiscardCard, plan: Plan) -> None:
    """ID-81, ER-90."""
    discard(builder, builder.realm, action.card)
    builder.emit(CardDiscarded(card=action.card), f"{builder.company.name} discards its fourth card.")
    builder.done()


def _draw(builder: StateBuilder, realm: Realm) -> Card:
    deck = builder.secret.decks[realm]
    if not deck:  # ID-1, ER-3
        deck = builder.chance.shuffled(realm, builder.table.lands[realm].discards)
        builder.set_land(realm, discards=())
        builder.emit(Reshuffled(), f"The {realm.label} discards are shuffled into a new deck.", realm=realm)
    card, deck = builder.chance.draw(deck)
    _set_deck(builder, realm, deck)
    return card


def _set_deck(builder: StateBuilder, realm: Realm, deck: tuple[Card, ...]) -> None:
    builder.set_secret(decks={**builder.secret.decks, realm: deck})
