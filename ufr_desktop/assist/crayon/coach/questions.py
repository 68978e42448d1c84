"""Advice on the questions that the rules ask: `hard`'s answers, each put into words."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from ufr_desktop.assist.crayon.coach import sea_questions
from ufr_desktop.assist.crayon.coach.advice import Advice, Topic
from ufr_desktop.assist.crayon.coach.position import Position
from ufr_desktop.bots.crayon.moves import crews
from ufr_desktop.bots.crayon.moves.answers import ANSWERS
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import FOREMEN, race_of
from ufr_desktop.crayon.prices import Race
from ufr_desktop.crayon.state import TaskKind
from ufr_desktop.crayon.stuck import kept_track
from ufr_desktop.crayon.trains import cargo

_CHOICES = 3
_ONE_ANSWER = (TaskKind.MANIFEST, TaskKind.SAIL)  # their later answers only stand in for a barred one


def answers(position: Position) -> Iterator[Advice]:
    view = position.view
    offered = dict.fromkeys(ANSWERS[view.task.kind](position.books, position.planner))
    legal = (action for action in offered if referee.allowed(view, action))
    for action in islice(legal, 1 if view.task.kind in _ONE_ANSWER else _CHOICES):
        yield replace(_in_words(position, action), action=action)


def foreman_saving(position: Position, name: str) -> str:
    """ID-41: what he would save, over the present foreman."""
    view, backbone, works = position.view, position.backbone, position.works
    new, old = FOREMEN[name], race_of(view.company)
    if new is Race.TROLL:
        above = [city for city in view.board.cities.values() if not view.board.posts[city.centre].underground]
        return f"{name} (Troll) builds only underground, and {len(above)} cities lie above"
    if old is Race.TROLL:
        return f"{name} ({new}) can build on the surface, as your Troll cannot"
    now = crews.saved_now(view, new, works) - crews.saved_now(view, old, works)
    later = crews.saved_later(view, new, backbone) - crews.saved_later(view, old, backbone)
    parts = [f"{_saves(position, now)} on this plan"] if works else []
    parts.append(f"{_saves(position, later)} on joining the major cities")
    if talent := round(crews.talent(position.books, new, position.trip)):
        how = "in bribes" if new is Race.ORC else "in fares and faster ships"
        parts.append(f"is worth about {view.money(talent)} {how}")
    return f"{name} ({new}) {listed(parts)}"


def _saves(position: Position, amount: int) -> str:
    money = position.view.money
    return f"saves {money(amount)}" if amount >= 0 else f"adds {money(-amount)}"


def _in_words(position: Position, action: do.Action) -> Advice:
    match action:
        case do.KeepForeman():
            return _foreman(position, action.name)
        case do.DiscardCard():
            return _spare_card(position, action)
        case do.GiveUp():
            return _lost_load(position, action)
        case do.KeepTrack():
            return _kept_track(position, action)
    return sea_questions.in_words(position, action)


def _foreman(position: Position, name: str | None) -> Advice:
    view = position.view
    if name is not None:
        return Advice(Topic.FOREMAN, f"Keep {name}", f"{foreman_saving(position, name)}.")
    if view.task.kind is TaskKind.DRAFT:
        why = "None of these saves even 1 GP on joining the major cities, and the next deal is free."
        return Advice(Topic.FOREMAN, "Keep none", why)
    return Advice(
        Topic.FOREMAN, f"Keep {view.company.foreman}", f"{foreman_saving(position, view.task.cards[0])}."
    )


def _spare_card(position: Position, action: do.DiscardCard) -> Advice:
    view = position.view
    demands = view.board.cards[action.card]
    most = view.money(max(demand.payoff for demand in demands))
    cities = listed(demand.city for demand in demands)
    why = f"Your best trip does not need the card for {cities}, which pays {most} at most."
    return Advice(Topic.DISCARD, f"Discard card {action.card}", why)


def _lost_load(position: Position, action: do.GiveUp) -> Advice:
    view, load = position.view, action.load
    payoffs = [
        (cargo.payoff(demand, load, realm), realm, demand.city)
        for realm, railway in view.company.railways.items()
        if realm is view.realm or action.from_ship
        for card in railway.hand
        for demand in view.boards[realm].cards[card]
        if demand.load == cargo.same_good(view, load.good, load.home, realm)
    ]
    if payoffs:
        paid, realm, city = max(payoffs)
        why = f"Without the {load.good} you miss {realm.money(paid)} in {city}, until you fetch more."
    else:
        why = f"None of your {counted(len(view.railway.hand), 'card')} asks for {load.good}."
    whose = "the ship's" if action.from_ship else "the"
    return Advice(Topic.LOSE_LOAD, f"Give up {whose} {load.good}", why)


def _kept_track(position: Position, action: do.KeepTrack) -> Advice:
    ways = counted(len(kept_track.lifelines(position.view)), "way")
    kept = [counted(len(action.sections), "section")] if action.sections else []
    kept += [f"the {ferry} ferry" for ferry in action.ferries]
    why = f"Keeping {listed(kept)} costs nothing, and leaves open {ways} that you depend on."
    return Advice(Topic.KEEP_TRACK, "Keep it all", why)
