"""What happens when an event is drawn, and when it ends (ID-63, ER-54, ER-55)."""

from collections.abc import Iterable

from ufr_desktop.boards.model import Post, Section, ends
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import lane, losses, money, seafaring
from ufr_desktop.crayon.areas import posts_in
from ufr_desktop.crayon.event_cards import ERUPTION_CORE, EVENT_CARDS, RAINBOW_BRIDGE, Effect, EventCard
from ufr_desktop.crayon.pieces import LOCOMOTIVES, half
from ufr_desktop.crayon.restrictions import flooded_gaps, restrictions
from ufr_desktop.crayon.state import NOBODY, ActiveEvent, Stage, Task, Train, Washout
from ufr_desktop.crayon.step import Step, without

_REBUILDING_TURNS = 3  # ID-24, ER-63
_RUNAWAY_LEVEL = 3  # ID-71/145


def resolve(step: Step, number: int) -> None:
    """Apply a card that the company in play has drawn. Questions that it raises come first."""
    card = EVENT_CARDS[step.realm][number]
    text = f"{step.company.name} draws {card.title}. {card.text}"
    step.tell("event", text, card=number, title=card.title)
    if card.lasting:
        step.set_land(events=(*step.land.events, ActiveEvent(number, step.me, step.table.round + 1)))
        slow_down(step)
    elif Effect.RAINBOW in card.effects:  # ID-61
        step.set_land(rainbow=True, aside=(*step.land.aside, -number))
    else:
        step.set_land(discards=(*step.land.discards, -number))
    if Effect.TAX in card.effects and not (step.options.no_tax and step.realm is Realm.EURORAILS):
        money.levy_tax(step)
    if Effect.WIZARDS_STRIKE in card.effects and step.options.tournament_rainbow and step.land.rainbow:
        _end_rainbow(step)
    area = posts_in(step.board, card.area) if card.area else None
    _erase(step, card, flooded_gaps(step.board, card))  # ID-68, ER-63
    if Effect.SAND_STORM in card.effects and area:  # ID-69
        _erase(step, card, [pair for pair in step.land.track if not area.isdisjoint(ends(pair))])
    seats = step.active
    first = seats.index(step.me)
    questions = [task for it in seats[first:] + seats[:first] for task in _strike(step, card, area, it)]
    step.ask_first(*questions)


def slow_down(step: Step) -> None:
    """ID-65, ER-34, ER-35: a train that stands in bad weather halves what it has left, once a turn."""
    train = step.train
    if not step.play.halved and not train.aboard and train.at in restrictions(step).slow:
        step.set_play(steps=half(step.play.steps), halved=True)


def expire(step: Step, realm: Realm, everything: bool = False) -> None:
    """End the company's events and rebuilding rights whose time is up. Lost turns count (ID-67, ER-55)."""
    land = step.table.lands[realm]

    def over(company: int, until: int) -> bool:
        return company == step.me and (everything or until <= step.table.round)

    for event in land.events:
        if over(event.drawer, event.until):
            now = step.table.lands[realm]
            step.set_land(realm, events=without(now.events, event), discards=(*now.discards, -event.number))
            title = EVENT_CARDS[realm][event.number].title
            step.tell("event_over", f"{title} is over.", realm=realm, card=event.number)
    kept = {pair: it for pair, it in land.washouts.items() if not over(it.owner, it.until)}
    if len(kept) < len(land.washouts):
        step.set_land(realm, washouts=kept)


def _end_rainbow(step: Step) -> None:
    """ID-79."""
    land, card = step.land, -RAINBOW_BRIDGE
    step.set_land(rainbow=False, aside=without(land.aside, card), discards=(*land.discards, card))
    step.tell("event_over", "The Rainbow Bridge is gone.", card=RAINBOW_BRIDGE)


def _erase(step: Step, card: EventCard, gaps: Iterable[Section]) -> None:
    track, washouts, seats = step.land.track, dict(step.land.washouts), step.table.order
    erased = {pair: track[pair] for pair in sorted(gaps) if pair in track}
    if not erased:
        return
    for owner in step.active:
        lost = [pair for pair, it in erased.items() if it == owner]
        # The card ends next round, and a later seat has its first turn in that same round.
        later = seats.index(owner) > seats.index(step.me)
        washouts |= dict.fromkeys(lost, Washout(owner, step.table.round + 1 + _REBUILDING_TURNS - later))
    step.set_land(track={pair: it for pair, it in track.items() if pair not in erased}, washouts=washouts)
    for owner in sorted(set(erased.values()) - {NOBODY}):
        sections = [list(ends(pair)) for pair, it in erased.items() if it == owner]
        text = f"{card.title}: {step.name(owner)} loses {counted(len(sections), 'section')}."
        step.tell("track_lost", text, owner, sections=sections)


def _strike(step: Step, card: EventCard, area: frozenset[Post] | None, company: int) -> list[Task]:
    """What the card does at once to one company's train and ship."""
    it = step.table.companies[company]
    if Effect.SEA_STORM in card.effects:
        return seafaring.run_for_shelter(step, company)
    if Effect.HITS_SHIPS in card.effects:
        at = seafaring.afloat_at(it)
        if at is None or (area is not None and at not in area):
            return []
        return _hit_ship(step, card, company) if it.crossing else _hit_train(step, card, company)
    railway = it.railways.get(step.realm)
    # ID-64: nothing on land reaches a train aboard a ship.
    train = railway.train if railway and area and railway.train.at in area else None
    if Effect.FERRY_DISASTER in card.effects:
        return _ferry_disaster(step, card, company, train is not None and train.at in step.board.ferry_at)
    return _strike_on_land(step, card, company, train) if train and not train.aboard else []


def _strike_on_land(step: Step, card: EventCard, company: int, train: Train) -> list[Task]:
    if Effect.ERUPTION in card.effects and train.at in posts_in(step.board, ERUPTION_CORE):
        losses.lose_turn(step, company, card.title)
        losses.lose_every_load(step, company, card.title)
        return []
    if Effect.SAND_STORM in card.effects and train.last_city is not None:  # ID-69
        step.set_train(company, at=train.last_city, came_from=None)
        city = step.board.place(train.last_city)
        step.tell("sent_back", f"{step.name(company)}'s train goes back to {city}.", company, city=city)
    hit = {Effect.HITS_TRAINS, Effect.ERUPTION, Effect.SAND_STORM}
    if LOCOMOTIVES[step.realm][train.kind].level >= _RUNAWAY_LEVEL:
        hit.add(Effect.HITS_FAST_TRAINS)
    return _hit_train(step, card, company) if hit.intersection(card.effects) else []


def _ferry_disaster(step: Step, card: EventCard, company: int, train_at_port: bool) -> list[Task]:
    """ER-67, UFR-30."""
    owner = step.table.companies[company]
    if losses.counts_as_one(owner, step.realm):
        return _hit_train(step, card, company)
    questions = _hit_train(step, card, company) if train_at_port else []
    if owner.crossing and owner.crossing.stage is not Stage.MET and lane.in_danger(owner.crossing):
        questions += _hit_ship(step, card, company)
    return questions


def _hit_train(step: Step, card: EventCard, company: int) -> list[Task]:
    losses.lose_turn(step, company, card.title)
    return losses.lose_load(step, company, card.title)


def _hit_ship(step: Step, card: EventCard, company: int) -> list[Task]:
    """UFR-30, UFR-31: a load and the next ship phase. Lost phases add up."""
    crossing = step.table.companies[company].crossing
    assert crossing is not None
    step.set_crossing(company, lost_phases=crossing.lost_phases + 1)
    step.tell("ship_hit", f"{card.title}: {step.name(company)}'s ship loses its next phase.", company)
    return losses.lose_load(step, company, card.title, ship=True)
