"""A replay allows the site's extra steps only where the site has them, and keeps what it played."""

import pytest

from tests.de18.exports.site import Site, first_run, pass_until, started
from tests.de18.helpers import NAMES, RULES
from ufr_desktop.core.errors import BadInput
from ufr_desktop.de18.actions import BuyTrain, EndGame, Pass, TakeLoan
from ufr_desktop.de18.exports.reading import parse_export
from ufr_desktop.de18.exports.replay import replay
from ufr_desktop.de18.state import De18Setup


def replayed(data):
    return replay(parse_export(data, "game.json"))


def by(company, type, **fields):
    return {"type": type, "entity": company, "entity_type": "corporation", **fields}


def test_a_replay_keeps_its_actions_and_the_state_after_each_entry():
    site = first_run()
    done, state = replayed(site.export()), RULES.start(site.state.setup).state
    for action, recorded in zip(done.actions, done.states, strict=True):
        state = RULES.apply(state, action).state
        assert state == recorded
    assert (state, state.players) == (done.state, site.state.players)


def test_with_no_wound_up_train_an_extra_pass_is_out_of_turn():
    """DE-89"""
    site = started("I9").play(TakeLoan("BD"), TakeLoan("BD"), Pass())
    site.play(BuyTrain("2-0", 100), BuyTrain("2-1", 100), Pass())
    pass_until(site, "track", "OR 1.2").play(Pass())
    site.log.append(by("BD", "pass"))
    pass_until(site, "track", "OR 2.1")
    with pytest.raises(BadInput, match=r"\(pass\): It is not the turn of"):
        replayed(site.export())


def test_without_tile_59_an_empty_run_is_refused():
    """DE-89"""
    site = started("I9").play(Pass())
    site.log.append(by("BD", "run_routes", routes=[]))
    with pytest.raises(BadInput, match="run_routes"):
        replayed(site.export())


def test_a_second_end_of_the_game_changes_nothing():
    """DE-88"""
    site = started("I9").play(EndGame())
    site.log.append({"type": "end_game"})
    assert replayed(site.export()).state == site.state


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ([{"type": "undo"}], r"action 1 \(undo\): there is nothing to undo"),
        ([{"type": "message"}, {"type": "redo", "id": 7}], r"action 7 \(redo\): there is nothing to redo"),
        ([{"type": "message"}, 5], "action 2 is malformed"),
        ([{"type": "message", "id": "x"}], r"action 1 \(message\) is malformed"),
        ([{"type": "pass", "entity": 101}], r"json: action 1 \(pass\)"),
        (
            [{"type": "pass", "entity": 100, "auto_actions": [{"type": "pass", "entity": 100}]}],
            r"automatic action 1 after action 1 \(pass\)",
        ),
    ],
)
def test_a_bad_entry_is_named_by_its_id_or_else_its_place(log, message):
    with pytest.raises(BadInput, match=message):
        replayed(Site(De18Setup(NAMES[:2], "online")).export() | {"actions": log})


@pytest.mark.parametrize("title", ["1817", "18MEX"])
def test_another_title_is_refused(title):
    with pytest.raises(BadInput, match=f"a game of {title}"):
        replayed(started().export() | {"title": title})


@pytest.mark.parametrize("option", ["five_shorts", "short_squeeze"])
def test_another_optional_rule_is_refused(option):
    """DE-59"""
    with pytest.raises(BadInput, match=option):
        replayed(started().export() | {"settings": {"optional_rules": ["modern_trains", option]}})
