"""UFR-14: how many spells to buy, and how far to go out of the way for them."""

import math

from ufr_desktop.bots.crayon.planning.shipping import Books
from ufr_desktop.bots.crayon.touring.jobs import Deed, JobStop
from ufr_desktop.crayon.trains.cargo import SPELL_PRICE

SPELL_CASH = 45  # with less, a spell that is not needed yet can wait
_SPARE_SPELL, _TRADING_SPELL = 4.0, 30.0  # its worth, over its price
_TRADING_URGENCY = 4.0
_LOPSIDED = 3  # turns between the two railways' ends, from which a spell is kept ready
_ROUND_TRIP = 12  # turns from one of the sea trader's ships to the next
_STOCK = 3


def wanted(books: Books) -> int:
    """How many more the train should buy: for the next ship and, with cash to spare, the one after."""
    view, style = books.view, books.style
    if not view.options.cross_over:
        return 0
    if books.first:
        count = 2 if books.money >= style.first_ship + SPELL_CASH else 1
    elif books.must_ship_load or (books.shipment() and books.money >= SPELL_CASH / 2):
        count = 1
    else:
        lopsided = books.turns_left() > style.last_ship * (1 if books.behind() > _LOPSIDED else 2)
        count = 1 if books.money >= SPELL_CASH and (lopsided or books.owes) else 0
    if books.trading and books.money >= SPELL_CASH - SPELL_PRICE:
        ships = (books.turns_left() - style.last_ship) / _ROUND_TRIP - (0.5 if view.company.crossing else 0)
        count = max(count, min(math.ceil(ships), _STOCK))
    return max(count - view.train.spells, 0)


def shopping(books: Books) -> JobStop:
    """A spell is the more urgent, the nearer the cash is to what its ship should carry."""
    shipment, style = None if books.view.company.crossing else books.shipment(), books.style
    worth, urgency = (_TRADING_SPELL, _TRADING_URGENCY) if books.trading else (_SPARE_SPELL, 0.0)
    if shipment:
        ready = min(books.money / (shipment.ecu + books.home_cash + SPELL_PRICE), 1)
        ready = 0 if books.view.train.at is None else ready**2
        least = style.first_spell * (1 + shipment.hurry) / 2
        worth = max(worth, least, ready * shipment.worth)
        urgency = max(urgency, ready * shipment.hurry * style.urgency)
    if books.must_ship_load and books.haste > urgency:
        worth, urgency = max(worth, _SPARE_SPELL + 20 * books.haste), books.haste
    return JobStop(Deed.BUY_SPELLS, "", cash=-SPELL_PRICE, worth=worth, urgency=urgency)
