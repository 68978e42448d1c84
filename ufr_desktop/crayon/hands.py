"""Demand cards: dealing, drawing and discarding."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import events, losses
from ufr_desktop.crayon.actions import DiscardCard, DiscardHand
from ufr_desktop.crayon.state import Card, Kind, Task
from ufr_desktop.crayon.step import Step, without
from ufr_desktop.crayon.view import FREE, Plan, View

HAND = 3  # ID-34, ER-52


def deal(step: Step, company: int, realm: Realm, count: int) -> None:
    """ID-4, ID-9, ER-6: events do nothing and are shuffled back, unless ER-77 keeps them out."""
    hand: list[Card] = []
    passed: list[Card] = []
    while len(hand) < count:
        card = _draw(step, realm)
        (hand if card > 0 else passed).append(card)
    step.set_railway(company, realm, hand=tuple(hand))
    if realm is Realm.EURORAILS and step.options.fewer_events:
        step.set_land(realm, aside=(*step.table.lands[realm].aside, *passed))
    elif passed:
        _set_deck(step, realm, step.chance.shuffled(realm, (*step.secret.decks[realm], *passed)))
    step.tell("dealt", "", company, realm, cards=hand)


def refill(step: Step) -> None:
    """ID-34, ER-52: one card at a time, each event resolved before the next draw."""
    if len(step.railway.hand) >= HAND:
        step.done()
    elif (card := _draw(step, step.realm)) < 0:
        events.resolve(step, -card)
    else:
        step.set_railway(hand=(*step.railway.hand, card))
        step.tell("card_drawn", card=card)


def replace_cards(step: Step, *cards: Card) -> None:
    discard(step, step.realm, *cards)
    step.ask_first(Task(Kind.REFILL, step.me, step.realm))


def discard(step: Step, realm: Realm, *cards: Card) -> None:
    hand = step.company.railways[realm].hand
    for card in cards:
        hand = without(hand, card)
    step.set_railway(realm=realm, hand=hand)
    step.set_land(realm, discards=(*step.table.lands[realm].discards, *cards))


def check_discard_hand(view: View, action: DiscardHand) -> Plan:
    if view.opening and view.realm is Realm.EURORAILS:
        raise Refusal("ER-9", "A hand cannot be discarded in the opening rounds.")
    return FREE


def discard_hand(step: Step, action: DiscardHand, plan: Plan) -> None:
    """ID-13, ER-13."""
    step.tell("hand_discarded", f"{step.company.name} discards its hand.")
    if step.opening:  # ID-9
        discard(step, step.realm, *step.railway.hand)
        deal(step, step.me, step.realm, HAND)
    else:
        replace_cards(step, *step.railway.hand)
    losses.end_play(step)


def check_discard_card(view: View, action: DiscardCard) -> Plan:
    if action.card not in view.railway.hand:
        raise Refusal(view.cite("ID-81", "ER-90"), "Discard one of your own cards.")
    return FREE


def discard_card(step: Step, action: DiscardCard, plan: Plan) -> None:
    """ID-81, ER-90."""
    discard(step, step.realm, action.card)
    step.tell("card_discarded", f"{step.company.name} discards its fourth card.", card=action.card)
    step.done()


def _draw(step: Step, realm: Realm) -> Card:
    deck = step.secret.decks[realm]
    if not deck:  # ID-1, ER-3
        deck = step.chance.shuffled(realm, step.table.lands[realm].discards)
        step.set_land(realm, discards=())
        step.tell("reshuffled", f"The {realm.label} discards are shuffled into a new deck.", realm=realm)
    card, deck = step.chance.draw(deck)
    _set_deck(step, realm, deck)
    return card


def _set_deck(step: Step, realm: Realm, deck: tuple[Card, ...]) -> None:
    step.set_secret(decks={**step.secret.decks, realm: deck})
