"""The three choices that the `hard` computer player likes best, in words and with its reasons."""

from collections.abc import Iterator
from itertools import groupby, islice

from msgspec import Struct

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.text import counted
from ufr_desktop.de18 import queries
from ufr_desktop.de18.actions import Action, Bid, BuyTrain, OpenAuction, RepayLoan, Run, TakeLoan
from ufr_desktop.de18.components import money
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.state import De18State, Step
from ufr_desktop.de18.steps.operating.buy_trains import owner_of

_SHOWN = 3


class AdvisedMove(Struct, frozen=True):
    title: str
    reason: str
    actions: tuple[Action, ...]  # legal one after the other, and all the deciding player's


def advise(state: De18State) -> tuple[AdvisedMove, ...]:
    """The best first. Moves that read alike, such as two rotations of a tile, count as one."""
    return tuple(islice(_distinct(state), _SHOWN)) if state.question else ()


def _distinct(state: De18State) -> Iterator[AdvisedMove]:
    seen = set()
    for actions, reason in _ranked(state):
        if isinstance(queries.check(state, *actions), Refusal):
            continue
        if (title := _title(state, actions)) not in seen:
            seen.add(title)
            yield AdvisedMove(title, reason, actions)


def _ranked(state: De18State) -> Iterator[tuple[tuple[Action, ...], str]]:
    """A run has one best answer, so its advice is about the dividend, which is on the same panel."""
    from ufr_desktop.bots.de18.player import LEVELS, De18Bot  # only a process that thinks needs the planners

    for move in De18Bot(LEVELS["hard"]).rated_moves(state):
        after = De18Game().apply(state, move.actions[0]).state if isinstance(move.actions[0], Run) else None
        if after and after.step is Step.DIVIDEND:
            yield from (((*move.actions, *rest), reason) for rest, reason in _ranked(after))
        else:
            yield move.actions, move.reason


def _title(state: De18State, actions: tuple[Action, ...]) -> str:
    """`Take 2 loans, then buy a 4-train from the bank for $400`."""
    parts = []
    for action, same in groupby(actions):
        count = len(list(same))
        parts.append(_words(state, action, count))
        for _ in range(count):
            state = De18Game().apply(state, action).state
    first, *rest = parts
    *middle, last = [part[0].lower() + part[1:] for part in rest] or [""]
    return ", ".join([first, *middle]) + (f", then {last}" if last else "")


def _words(state: De18State, action: Action, count: int) -> str:
    texts = {choice.action: choice.text for choice in queries.choices(state)}
    match action:
        case TakeLoan(company):
            return f"Take {counted(count, 'loan')}" + ("" if company == state.acting else f" for {company}")
        case RepayLoan():
            return f"Repay {counted(count, 'loan')}"
        case Bid(price):
            return f"Bid {money(price)}"
        case OpenAuction(lot, price):
            text = next(
                text for one, text in texts.items() if isinstance(one, OpenAuction) and one.lot == lot
            )
            return f"{text} at {money(price)}"
        case BuyTrain(train, price) if owner_of(state, train):
            return f"{texts[BuyTrain(train, 1)]} for {money(price)}"
    return texts[action]
