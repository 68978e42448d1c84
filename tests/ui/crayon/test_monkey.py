"""Whatever is pointed at or pressed, the table goes on, and every question can be answered from it."""

import random

import pytest

from tests.crayon.random_play import random_action
from tests.ui.crayon.test_cross_over import quay
from tests.ui.helpers import flush
from ufr_desktop.ui.crayon.boards import aiming, demands


def rich_sailors(rig):
    for seat in range(len(rig.table.order)):
        rig.stand(seat, quay(rig.board, ("Eaglehawk", "Bluefeld")[seat % 2]), "Wine", "Fish", spells=5)


def monkey(sit, seed, steps):
    rng = random.Random(seed)
    table = sit("ultimate", rich_sailors, companies=3, events=True, start_gp=400, borrowing=True)
    kinds = set()
    for _ in range(steps):
        side, prompt, view = table.side, table.prompt, table.view
        if view.table.finished:
            break
        kinds.add(view.task.kind.value)
        offered = [it for it in (*prompt.choices, *prompt.tools, prompt.main) if it and not it.barred]
        assert offered
        for option in offered:
            if option.marks:
                side.stage.scene.set_layer("choice", option.marks())
        places = rng.choice([side.board.city_at, side.board.ports, range(len(side.board.posts))])
        aim = aiming.aim(side, rng.choice(list(places)), add=rng.random() < 0.2)
        safe = [it for it in offered if not it.text.startswith("Resign")]
        if (roll := rng.random()) < 0.15 and aim.do:
            aim.do()
        elif roll < 0.2 and side.railway:
            card = rng.choice(side.railway.hand)
            table.table.realms.light(demands.lights(side, side.board.cards[card][0]))
            demands.toggle(side, card, side.board.cards[card][0])
            flush()
        elif roll < 0.5:
            table.layout.prompt.choose(rng.choice(safe))
        elif roll < 0.53:
            table.controller.undo()
        else:
            table.controller.act(random_action(view, rng))
    return kinds


def test_random_pointing_and_pressing(sit):
    assert {"play", "ship offer", "manifest", "sail", "destination"} <= monkey(sit, 1, 200)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2, 8))
def test_much_random_pointing_and_pressing(sit, seed):
    assert {"ship offer", "manifest", "sail", "destination"} <= monkey(sit, seed, 1200)
