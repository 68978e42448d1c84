"""UFR-16: a spell is lost only if there is no load on the train or on the ship alongside."""

import pytest

from tests.crayon.geography import DRAGON
from tests.crayon.helpers import table
from ufr_desktop.crayon.draws import losses
from ufr_desktop.crayon.state import CrossingStage, TaskKind


def unloading_at_dover():
    t = table(landed=True)
    t.blue.europe.has(at="Dover")
    t.blue.ship(CrossingStage.LANE, to="Dover", load="Wine", spells=1, roll=12, travelled=10)
    t.blue.turn().end()
    assert (t.blue.crossing.stage, t.blue.europe.train.spells) == (CrossingStage.UNLOADING, 1)
    return t


def unloading_at_eaglehawk():
    t = table(landed=True)
    t.blue.has(at="Eaglehawk").europe.ship(CrossingStage.LANDED, load="Wine", spells=1)
    t.red.turn()
    assert (t.blue.crossing.stage, t.blue.train.spells) == (CrossingStage.UNLOADING, 1)
    return t


def test_a_derailment_before_the_unloading_turn_takes_the_ships_load_and_spares_the_spell():
    t = unloading_at_dover()
    t.red.europe.turn().draws(165)
    assert (t.blue.europe.train.spells, [row.ship for row in t.rows("load_lost")]) == (1, [True])


def test_winged_demons_at_eaglehawk_spare_it_too():
    t = unloading_at_eaglehawk()
    t.red.draws(138)
    assert (t.blue.train.spells, [row.ship for row in t.rows("load_lost")]) == (1, [True])


def test_the_owner_picks_among_the_loads_of_both():
    t = unloading_at_eaglehawk()
    t.blue.has(loads=["Ale"])
    t.red.draws(138)
    assert t.task.kind is TaskKind.LOSE_LOAD
    assert [choice.from_ship for choice in losses.choices(t.view, t.task)] == [False, True]


def test_losing_every_load_spares_it_too():
    t = unloading_at_eaglehawk()
    with t.arranging() as step:
        assert step.realm is DRAGON
        losses.lose_every_load(step, t.blue.index, "Volcanoes Erupt")
    assert (t.blue.train.spells, t.blue.crossing.load) == (1, None)


@pytest.mark.parametrize(
    ("stage", "at", "spells"),
    [
        (CrossingStage.READY, "Eaglehawk", 1),
        (CrossingStage.SAILING, "Eaglehawk", 1),
        (CrossingStage.SAILING, "West", 0),
    ],
)
def test_a_loaded_ship_spares_the_spell_only_while_it_is_at_the_trains_port(stage, at, spells):
    t = table(landed=True)
    where = {"at": at} if stage is CrossingStage.SAILING else {}
    t.blue.has(at="Eaglehawk", spells=1).ship(stage, load="Wine", **where)
    t.red.draws(138)
    assert (t.blue.train.spells, len(t.rows("load_lost"))) == (spells, spells)


def test_a_ship_hit_beside_its_loaded_train_keeps_its_spell():
    t = table(landed=True)
    t.blue.has(at="Eaglehawk", loads=["Ale"]).ship(CrossingStage.SAILING, spells=1)
    t.red.draws(132)
    assert (t.blue.crossing.spells, t.blue.loads) == (1, [])
