"""Help on the question in hand, from `assets/questions.toml`."""

from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.core.realm import Realm
from ufr_desktop.core.resources import bundled
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.state import CrossingStage, PlayPhase, TaskKind
from ufr_desktop.crayon.view import View
from ufr_desktop.de18 import queries
from ufr_desktop.de18.state import De18State

_SAME_PAGE = {"any_foreman": "foreman"}


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    say: str
    rules: tuple[str, ...] = ()


@cache
def topics() -> dict[str, dict[str, Topic]]:
    """By game, and then by question."""
    return msgspec.toml.decode(
        bundled("assets", "questions.toml").read_bytes(), type=dict[str, dict[str, Topic]]
    )


def crayon_topic(view: View, realm: Realm, deciding: bool, page: str = "") -> Topic:
    """For a person in that realm. If they are `deciding`, the view faces their question."""
    known = topics()["crayon"]
    topic = known.get(f"page {_SAME_PAGE.get(page, page)}") or known[_question(view) if deciding else "idle"]
    books = (_rule_book(realm), *(("UFR",) if view.options.cross_over else ()))
    return replace(topic, rules=tuple(rule for rule in topic.rules if rule.startswith(books)) or topic.rules)


def _rule_book(realm: Realm) -> str:
    return "ID" if realm is Realm.IRON_DRAGON else "ER"


def de18_topic(state: De18State) -> Topic | None:
    if state.question is None:
        return None
    topic = topics()["18de"][state.question.kind]
    return replace(topic, rules=tuple(dict.fromkeys((queries.governing_rule(state), *topic.rules))))


def _question(view: View) -> str:
    task = view.task
    if task.kind is TaskKind.SHIP_OFFER and task.ship:
        return "cross-over offer"
    if task.kind is not TaskKind.PLAY:
        return task.kind
    situations = {
        "lost": view.play.lost,
        "duty": landfall.duty_here(view),
        "hired": harbour.in_port(view, CrossingStage.HIRED),
        "cargo": harbour.handling_cargo(view),
        "opening": view.opening,
        "building": view.play.phase is not PlayPhase.OPERATE or view.play.halted or not view.play.steps,
        "placing": view.train.at is None,
        "aboard": view.train.aboard,
    }
    return next((name for name, so in situations.items() if so), "moving")
