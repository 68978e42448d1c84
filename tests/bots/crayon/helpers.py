"""Lets computer players loose on a `tests.crayon.helpers.Situation`, which audits every action."""

import dataclasses

from msgspec.structs import replace

from tests.crayon.geography import board
from tests.crayon.helpers import new_game
from ufr_desktop.boards.model import Demand
from ufr_desktop.bots.crayon import computer


def view_of(t):
    return t.game.view(t.state, t.task.company)


def play(t, until=lambda: False, rounds=10, level="hard", everyone=False):
    """Red's computer plays and the others pass, until something is so. Gives Red's actions."""
    players, last, actions = [computer(level) for _ in t.players], t.round + rounds, []
    while not until() and not t.state.table.finished and t.round < last:
        if t.task.company == 0 or everyone:
            actions.append(players[t.task.company].choose(view_of(t)))
            t.act(actions[-1])
        else:
            t.pass_once()
    return actions


def play_until(t, type, **how):
    """Up to the first row of this type, which it gives."""
    before = len(t.rows(type))
    play(t, lambda: len(t.rows(type)) > before, **how)
    assert len(t.rows(type)) > before, f"no {type} by round {t.round}"
    return t.rows(type)[before]


def whole_game(goal, companies, seed, level, **house_rules):
    t = new_game(goal, companies, seed, **house_rules)
    play(t, rounds=400, level=level, everyone=True)
    return t


def deal(player, *cards):
    """Redraw the company's cards to read like this: each a list of (load, city, payoff).

    Any other card pays nothing for a long haul. The game gets a copy of the board, with the same mileposts.
    """
    t, land = player.t, player.t.game.boards[player.realm]
    dull = max(
        (it for demands in board(player.realm).cards.values() for it in demands), key=lambda it: it.payoff
    )
    faces = [tuple(Demand(*it) for it in card) for card in cards] + [(replace(dull, payoff=0),)] * 3
    changed = dataclasses.replace(
        land, cards=land.cards | dict(zip(player.railway.hand, faces, strict=False))
    )
    t.game.boards = {**t.game.boards, player.realm: changed}
    return player.railway.hand
