"""Asks the coach about a `tests.crayon.helpers.Situation`, and holds all that it says to one standard."""

import re

from ufr_desktop.assist.crayon.coach import advise
from ufr_desktop.assist.crayon.orders import SeatOrders

NO_ORDERS = SeatOrders()


def seen_by(player):
    return player.t.game.view(player.t.state, player.index)


def advice_for(player, orders=NO_ORDERS):
    found = advise(seen_by(player), player.index, player.realm, orders)
    for advice in found:
        assert advice.why.endswith(".") and ". " not in advice.why, advice.why
        assert re.search(r"\d", advice.why) and not re.search(r"-\d", advice.why), advice.why
        assert advice.action is None or player.may(advice.action)
    return found


def about(topic, found):
    return [advice for advice in found if advice.topic is topic]


def settled(player, orders=NO_ORDERS):
    """The orders once the first advice has been taken until it changes nothing."""
    for _ in range(6):
        first = advice_for(player, orders)[0]
        if first.orders is None:
            return orders
        orders = first.orders
    raise AssertionError(f"the coach never settles: {first}")
