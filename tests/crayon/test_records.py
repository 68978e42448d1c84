"""States and actions are values, and are stored in a way that old saves rely on."""

import msgspec

from tests import records
from tests.crayon.geography import DRAGON
from tests.crayon.helpers import europe
from ufr_desktop import crayon
from ufr_desktop.crayon import actions, state


def test_states_actions_and_answers_cannot_be_changed_in_place():
    """Undo, previews and caches share them. The one exception is filled in as it is compiled."""
    assert records.changeable(crayon) == {"Restrictions"}


def test_what_a_save_leaves_out_is_nothing_or_off():
    assert records.set_by_default(state) | records.set_by_default(actions) == {"BuySpells.count": 1}


def test_an_action_is_stored_by_its_name_and_neither_it_nor_a_task_stores_its_defaults():
    assert msgspec.to_builtins(actions.Move((4,))) == {"type": "Move", "path": (4,)}
    assert list(msgspec.to_builtins(state.Task(state.TaskKind.PLAY, 0, DRAGON))) == [
        "kind",
        "company",
        "realm",
    ]


def test_each_companys_turn_has_the_next_number():
    t = europe()
    first = t.game.decision(t.state)
    t.red.end()
    second = t.game.decision(t.state)
    assert (first.player, second.player, second.turn - first.turn) == (0, 1, 1)
