"""Asking the coach, and taking its advice."""

from dataclasses import replace
from functools import partial

from msgspec import structs

from ufr_desktop.assist.crayon.coach import Advice
from ufr_desktop.ui.crayon.prompt import Choice, Prompt
from ufr_desktop.ui.crayon.side import RealmSide


def with_advice(side: RealmSide, prompt: Prompt) -> Prompt:
    """A asks the coach. Once it has answered, A takes its first advice, which moves no other button."""
    if not side.controller.preferences.advisor:
        return prompt
    first = next(iter(side.coaching.advice(side.company) or ()), None)
    ask = Choice("Advice", side.coaching.wanted.emit, "A", "hint", "What the coach would do now, and why.")
    if first is None or not (first.action or first.orders):
        return replace(prompt, tools=[*prompt.tools, ask])
    best = Choice(first.button, partial(take, side, first), "A", "hint", first.why)
    return replace(prompt, choices=[*prompt.choices, best], tools=[*prompt.tools, replace(ask, key="")])


def take(side: RealmSide, advice: Advice) -> None:
    side.page = None
    if advice.action is not None and advice.orders and side.railway is None:  # the first line stays planned
        side.act(advice.action, structs.replace(advice.orders, trip=side.seat_orders.trip))
    elif advice.action is not None:
        side.act(advice.action, advice.orders)
    elif advice.orders is not None and side.railway is None:
        side.controller.give_orders(side.seat, advice.orders)
    elif advice.orders is not None:
        side.controller.give_orders(side.seat, structs.replace(advice.orders, trip=side.seat_orders.trip))
        side.give(advice.orders.trip)
