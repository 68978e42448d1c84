"""What happens when an event is drawn, and when it ends (ID-63, ER-54, ER-55)."""

from collections.abc import Iterable

from ufr_desktop.boards.model import Post, Section, ends
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted
from ufr_desktop.crayon import money
from ufr_desktop.crayon.cards.areas import posts_in
from ufr_desktop.crayon.cards.board_events import event_cards
from ufr_desktop.crayon.cards.event_cards import ERUPTION_CORE, Effect, EventCard
from ufr_desktop.crayon.cards.pieces import LOCOMOTIVES, half
from ufr_desktop.crayon.cards.restrictions import flooded_gaps, restrictions
from ufr_desktop.crayon.draws import losses
from ufr_desktop.crayon.events import EventCardDrawn, EventCardEnded, TrackLost, TrainSentBack
from ufr_desktop.crayon.sea import lane, seafaring
from ufr_desktop.crayon.ship_events import ShipHit
from ufr_desktop.crayon.state import NOBODY, ActiveEvent, CrossingStage, Task, Train, Washout
from ufr_desktop.crayon.state_builder import StateBuilder, without

_REBUILDING_TURNS = 3  # ID-24, ER-63
_RUNAWAY_LEVEL = 3  # ID-71/145


def resolve(builder: StateBuilder, number: int) -> None:
    """Apply a card that the company in play has drawn. Questions that it raises come first."""
    card = event_cards(builder.board)[number]
    text = f"{builder.company.name} draws {card.title}. {card.text}"
    builder.emit(EventCardDrawn(card=number, title=card.title), text)
    if card.lasting:
        builder.set_land(
            events=(*builder.land.events, ActiveEvent(number, builder.me, builder.table.round + 1))
        )
        slow_down(builder)
    elif Effect.RAINBOW in card.effects:  # ID-61
        builder.set_land(rainbow=True, aside=(*builder.land.aside, -number))
    else:
        builder.set_land(discards=(*builder.land.discards, -number))
    if Effect.TAX in card.effects and not (builder.options.no_tax and builder.realm is Realm.EURORAILS):
        money.levy_tax(builder)
    if Effect.WIZARDS_STRIKE in card.effects and builder.options.tournament_rainbow and builder.land.rainbow:
        _end_rainbow(builder)
    area = posts_in(builder.board, card.area) if card.area else None
    _erase(builder, card, flooded_gaps(builder.board, card))  # ID-68, ER-63
    if Effect.SAND_STORM in card.effects and area:  # ID-69
        _erase(builder, card, [pair for pair in builder.land.track if not area.isdisjoint(ends(pair))])
    seats = builder.active
    first = seats.index(builder.me)
    questions = [
        task for seat in seats[first:] + seats[:first] for task in _strike(builder, card, area, seat)
    ]
    builder.ask_first(*questions)


def slow_down(builder: StateBuilder) -> None:
    """ID-65, ER-34, ER-35: a train that stands in bad weather halves what it has left, once a turn."""
    train = builder.train
    if not builder.play.halved and not train.aboard and train.at in restrictions(builder).slow:
        builder.set_play(steps=half(builder.play.steps), halved=True)


def expire(builder: StateBuilder, realm: Realm, everything: bool = False) -> None:
    """End the company's events and rebuilding rights whose time is up. Lost turns count (ID-67, ER-55)."""
    land = builder.table.lands[realm]

    def is_over(company: int, until: int) -> bool:
        return company == builder.me and (everything or until <= builder.table.round)

    for event in land.events:
        if is_over(event.drawer, event.until):
            now = builder.table.lands[realm]
            builder.set_land(
                realm, events=without(now.events, event), discards=(*now.discards, -event.number)
            )
            title = event_cards(builder.boards[realm])[event.number].title
            builder.emit(EventCardEnded(card=event.number), f"{title} is over.", realm=realm)
    kept = {
        pair: washout for pair, washout in land.washouts.items() if not is_over(washout.owner, washout.until)
    }
    if len(kept) < len(land.washouts):
        builder.set_land(realm, washouts=kept)


def _end_rainbow(builder: StateBuilder) -> None:
    """ID-79."""
    bridge = next(card for card in event_cards(builder.board).values() if Effect.RAINBOW in card.effects)
    land, card = builder.land, -bridge.number
    builder.set_land(rainbow=False, aside=without(land.aside, card), discards=(*land.discards, card))
    builder.emit(EventCardEnded(card=bridge.number), "The Rainbow Bridge is gone.")


def _erase(builder: StateBuilder, card: EventCard, gaps: Iterable[Section]) -> None:
    track, washouts, seats = builder.land.track, dict(builder.land.washouts), builder.table.order
    erased = {pair: track[pair] for pair in sorted(gaps) if pair in track}
    if not erased:
        return
    for owner in builder.active:
        lost = [pair for pair, holder in erased.items() if holder == owner]
        # The card ends next round, and a later seat has its first turn in that same round.
        until = builder.table.round + _REBUILDING_TURNS
        if seats.index(owner) <= seats.index(builder.me):
            until += 1
        washouts |= dict.fromkeys(lost, Washout(owner, until))
    builder.set_land(
        track={pair: holder for pair, holder in track.items() if pair not in erased}, washouts=washouts
    )
    for owner in sorted(set(erased.values()) - {NOBODY}):
        sections = tuple(ends(pair) for pair, holder in erased.items() if holder == owner)
        text = f"{card.title}: {builder.name(owner)} loses {counted(len(sections), 'section')}."
        builder.emit(TrackLost(sections), text, owner)


def _strike(builder: StateBuilder, card: EventCard, area: frozenset[Post] | None, company: int) -> list[Task]:
    """What the card does at once to one company's train and ship."""
    struck = builder.table.companies[company]
    if Effect.SEA_STORM in card.effects:
        return seafaring.run_for_shelter(builder, company)
    if Effect.HITS_SHIPS in card.effects:
        at = seafaring.afloat_at(struck)
        if at is None or (area is not None and at not in area):
            return []
        return _hit_ship(builder, card, company) if struck.crossing else _hit_train(builder, card, company)
    railway = struck.railways.get(builder.realm)
    # ID-64: nothing on land reaches a train aboard a ship.
    train = railway.train if railway and area and railway.train.at in area else None
    if Effect.FERRY_DISASTER in card.effects:
        return _ferry_disaster(
            builder, card, company, train is not None and train.at in builder.board.ferry_at
        )
    return _strike_on_land(builder, card, company, train) if train and not train.aboard else []


def _strike_on_land(builder: StateBuilder, card: EventCard, company: int, train: Train) -> list[Task]:
    if Effect.ERUPTION in card.effects and train.at in posts_in(builder.board, ERUPTION_CORE):
        losses.lose_turn(builder, company, card.title)
        losses.lose_every_load(builder, company, card.title)
        return []
    if Effect.SAND_STORM in card.effects and train.last_city is not None:  # ID-69
        builder.set_train(company, at=train.last_city, came_from=None)
        city = builder.board.place(train.last_city)
        builder.emit(TrainSentBack(city), f"{builder.name(company)}'s train goes back to {city}.", company)
    hit = {Effect.HITS_TRAINS, Effect.ERUPTION, Effect.SAND_STORM}
    if LOCOMOTIVES[builder.realm][train.kind].level >= _RUNAWAY_LEVEL:
        hit.add(Effect.HITS_FAST_TRAINS)
    return _hit_train(builder, card, company) if hit.intersection(card.effects) else []


def _ferry_disaster(builder: StateBuilder, card: EventCard, company: int, train_at_port: bool) -> list[Task]:
    """ER-67, UFR-30."""
    owner = builder.table.companies[company]
    if losses.counts_as_one(owner, builder.realm):
        return _hit_train(builder, card, company)
    questions = _hit_train(builder, card, company) if train_at_port else []
    if owner.crossing and owner.crossing.stage is not CrossingStage.MET and lane.in_danger(owner.crossing):
        questions += _hit_ship(builder, card, company)
    return questions


def _hit_train(builder: StateBuilder, card: EventCard, company: int) -> list[Task]:
    losses.lose_turn(builder, company, card.title)
    return losses.lose_load(builder, company, card.title)


def _hit_ship(builder: StateBuilder, card: EventCard, company: int) -> list[Task]:
    """UFR-30, UFR-31: a load and the next ship phase. Lost phases add up."""
    crossing = builder.table.companies[company].crossing
    assert crossing is not None
    builder.set_crossing(company, lost_phases=crossing.lost_phases + 1)
    builder.emit(ShipHit(), f"{card.title}: {builder.name(company)}'s ship loses its next phase.", company)
    return losses.lose_load(builder, company, card.title, ship=True)
