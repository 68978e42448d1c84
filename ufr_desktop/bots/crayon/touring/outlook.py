"""Where a company stands: what a turn is worth to it, and how far it is from its goal."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from ufr_desktop.bots.crayon.levels import CrayonStyle
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import goal, victory
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES, UPGRADE_PRICE, half, train_speed
from ufr_desktop.crayon.money import BUILD_LIMIT
from ufr_desktop.crayon.state import PlayPhase
from ufr_desktop.crayon.view import View

_LONG_GAME = 350  # with this much still to earn, new track has a whole game in which to be used again


@dataclass(frozen=True, slots=True)
class CrayonOutlook:
    cash: int  # that a tour may spend
    slots: int
    turn: float  # the worth of one
    track: float  # the share of its price that new track counts for
    this_turn: float  # the part of it in which the train can still move
    head_start: float  # track that can be built before the train has to wait for it
    winning_cash: float  # with this much, nothing more need be earned
    linking: float  # the worth of each 1 taken off the cost of joining the major cities
    upgrades: int  # the price of the better trains that it should buy
    deadline: float = math.inf  # turns until a rival is likely to win
    fees: Mapping[str, float] = field(default_factory=dict)  # that rivals would pay for a line to each city

    def want(self, cash: float, style: CrayonStyle) -> float:
        """What it costs to be left with only this much, for the next hand and for a better train."""
        lacks, price = style.working_cash - cash, self.upgrades
        return style.poverty * max(lacks, 0) + style.slowness * min(max(price + lacks, 0), price)


def income(view: View, realm: Realm, style: CrayonStyle, kind: str | None = None) -> float:
    """What a turn earns with this train."""
    kind = kind or view.company.railways[realm].train.kind
    slots = LOCOMOTIVES[realm][kind].slots
    return style.pace * train_speed(view.options, realm, kind) * (1 + style.slot * (slots - 2))


def upgrades_due(view: View, style: CrayonStyle, to_earn: float) -> int:
    """The price of the better trains that would pay for themselves, level by level."""
    realm, kinds, due = view.realm, LOCOMOTIVES[view.realm], 0
    before = income(view, realm, style)
    for level in range(kinds[view.train.kind].level + 1, style.top_level + 1):
        best = max(
            (income(view, realm, style, name) for name in kinds if kinds[name].level == level), default=0
        )
        if to_earn * (best / before - 1) <= UPGRADE_PRICE[realm]:
            break
        before, due = best, due + UPGRADE_PRICE[realm]
    return due


def shortfall(view: View, realm: Realm, backbone: int) -> int:
    """What is still to earn in a realm. It is negative once there is money to spare."""
    return goal.target(view, realm).cash + backbone - victory.net_cash(view.company, realm)


def _moving(view: View) -> bool:
    play = view.table.play
    return play is not None and play.phase is PlayPhase.OPERATE and not play.halted


def moving_time(view: View) -> float:
    """The part of this turn in which the train can still move."""
    speed = train_speed(view.options, view.realm, view.train.kind)
    if not _moving(view):
        return 0.0
    return min(view.play.steps / (half(speed) if view.play.halved else speed), 1)


def outlook_of(
    view: View, style: CrayonStyle, backbone: int, cash: int, alone: bool, to_earn: float | None = None
) -> CrayonOutlook:
    """`alone` says that money over this realm's goal would be of no use.

    `to_earn` is what the railway has before it, where the other realm's goal changes that.
    """
    realm, short = view.realm, shortfall(view, view.realm, backbone)
    builds = max(view.options.opening_rounds(view.realm) - view.table.round, 0) + (0 if _moving(view) else 1)
    ahead = max(short if to_earn is None else to_earn, 0)
    young = min(ahead / _LONG_GAME, 1)
    return CrayonOutlook(
        cash=cash,
        slots=LOCOMOTIVES[realm][view.train.kind].slots,
        turn=income(view, realm, style),
        track=1 - (1 - style.early_track) * young,
        this_turn=moving_time(view),
        head_start=BUILD_LIMIT * (builds + 0.3),
        winning_cash=cash + short if alone and short > 0 else math.inf,
        linking=style.linking + (style.late_linking - style.linking) * (1 - young),
        upgrades=upgrades_due(view, style, ahead),
    )
