"""Nothing is clipped on a small screen, whichever decision is on show."""

from itertools import chain, islice
from unittest.mock import patch

import pytest

from tests.de18.helpers import RULES, random_game
from tests.ui.clipping import at_each_size, clipped
from tests.ui.de18.test_every_decision import computer_game
from ufr_desktop.de18.state import De18Setup
from ufr_desktop.ui.de18.asks import ASKS
from ufr_desktop.ui.de18.finances.drawing import FinanceDrawing


def figures_cut(screen):
    """Sums of money in the sheets that end in an ellipsis."""
    found, fitted = [], FinanceDrawing.fitted

    def watched(drawing, text, *room):
        font, shown = fitted(drawing, text, *room)
        if text.startswith("$") and shown != text:
            found.append(f"{text} in {drawing.accessibleName()} reads {shown}")
        return font, shown

    with patch.object(FinanceDrawing, "fitted", watched):
        for drawing in screen.findChildren(FinanceDrawing):
            if drawing.isVisible():
                drawing.grab()
    return found


def faults(person):
    """A decision's question and main buttons stay in view. Its lists, and the sheets, may scroll down."""

    def look():
        return [*clipped(person.window, [person.screen]), *figures_cut(person.screen)]

    found = at_each_size(person.window, look)
    return [f"{person.state.question.kind}, at {fault}" for fault in found]


def test_the_draft_of_a_full_table_fits(sit):
    names = tuple(f"Wilhelmina Featherstone-{letter * 6}" for letter in "WMHGDO")
    assert faults(sit(RULES.start(De18Setup(names)).state)) == []


@pytest.mark.long
def test_every_decision_fits_early_and_late_in_a_game(sit):
    judged = (state for seed in (0, 3) for state, _ in islice(computer_game(seed), 700))
    at_random = (state for seed in range(60) for state, _, _ in random_game(seed))
    first, last = {}, {}
    for state in chain(judged, at_random):
        first.setdefault(state.question.kind, state)
        if len(state.companies) >= len(last.get(state.question.kind, state).companies):
            last[state.question.kind] = state
    assert set(first) == set(ASKS)
    assert [fault for state in (*first.values(), *last.values()) for fault in faults(sit(state))] == []
