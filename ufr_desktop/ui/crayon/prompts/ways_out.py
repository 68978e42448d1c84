"""The prompt of a stranded player: why, and a button for each way out (UFR-46, UFR-47)."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache, partial

from ufr_desktop.assist.crayon.stranded import cause_words, ways_words
from ufr_desktop.boards.model import Post
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import money
from ufr_desktop.crayon.search.line_planner import instalment
from ufr_desktop.crayon.state import Purse
from ufr_desktop.crayon.stuck import stranding
from ufr_desktop.crayon.stuck.prospects import Prospects
from ufr_desktop.crayon.stuck.stranding import Plight, Way
from ufr_desktop.ui.crayon.acting import choice
from ufr_desktop.ui.crayon.boards import aiming
from ufr_desktop.ui.crayon.boards.trip_marks import line_marks
from ufr_desktop.ui.crayon.prompt import Choice, Prompt, numbered
from ufr_desktop.ui.crayon.side import RealmSide

_plight = lru_cache(maxsize=2)(stranding.plight)  # a prompt is made many times for one view


def with_ways_out(side: RealmSide, usual: Prompt) -> Prompt:
    """The usual prompt of a play, unless the company is stranded."""
    view = side.view
    found = None if view.opening else _plight(view, view.me, view.realm)
    if found is None:
        return usual
    cause = cause_words(found, view.realm, view.cash)
    if view.play.standstill:
        end = choice(side, "End and score the game", do.EndGame(), icon="end-turn")
        title, text = "nobody can go on", f"{cause} Every company is stranded for good."
        ways = numbered([end])
    else:
        title, text = "you are stranded", f"{cause} {ways_words(found)}"
        ways = numbered([_button(side, found, way) for way in found.ways])
        ways.append(choice(side, "Resign", do.Resign(), icon="quit"))
    return replace(usual, title=title, text=text, choices=[*ways, *usual.choices], warning=True, hint="")


def _button(side: RealmSide, found: Plight, way: Way) -> Choice:
    view, board = side.view, side.board
    match way:
        case Way.EXCHANGE if money.exchange_here(view):
            ecu = view.company.purses[Purse.ECU_IRON_DRAGON]
            return choice(side, f"Exchange {ecu}M for GP", do.Exchange(-ecu), icon="exchange")
        case Way.EXCHANGE:
            return _go_to(side, (post for post, city in board.city_at.items() if city.exchange), "exchange")
        case Way.BUILD:
            build = instalment(side.line_planner, found.line).build or do.Build(found.line)
            button = choice(side, "Build to the train", build, icon="build")
            return replace(button, marks=partial(line_marks, side, found.line, len(build.sections)))
        case Way.BORROW:
            tip = "Borrow what track or fees lack, up to 20, and pay back double."
            switch = partial(side.set, borrow=not side.borrow)
            return Choice("Borrow when short", switch, icon="bank", tip=tip, down=side.borrow)
        case Way.DISCARD:
            return choice(side, "Discard hand", do.DiscardHand(), icon="discard")
        case Way.MEET_SHIP:
            port = view.company.crossing.destination if view.company.crossing else None
            if port is None or port == view.train.at:
                return choice(side, "Wait for the ship", do.EndPlay(), icon="ship")
            return _go_to(side, [port], "meet the ship")
        case Way.SEND_MONEY:
            text = f"End turn, and send a ship from {view.realm.other.label}"
            return choice(side, text, do.EndPlay(), icon="ship")
        case Way.CROSS_OVER if view.train.at in board.ports:
            return choice(side, "Hire a cross-over ship", do.DrawShip(cross_over=True), icon="portal")
        case Way.CROSS_OVER:
            return _go_to(side, board.ports, "cross over")
        case Way.RESTART:
            return choice(side, "Restart", do.Restart(), icon="rewind")


def _go_to(side: RealmSide, goals: Iterable[Post], purpose: str) -> Choice:
    """A click on the nearest goal that the train can afford to reach."""
    view, posts = side.view, side.board.posts
    here = posts[view.train.at or 0].at
    within_reach = Prospects(view, view.me, view.realm).reach(view.cash).intersection(goals)
    goal = min(sorted(within_reach), key=lambda post: math.dist(here, posts[post].at))
    aim = aiming.aim(side, goal, bare=True)
    text = f"Go to {side.board.place(goal)} to {purpose}"
    return Choice(text, aim.do or (lambda: None), icon="train", barred=not aim.do, marks=lambda: aim.marks)
