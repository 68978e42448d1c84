"""Nothing is clipped on a small screen, whichever prompt is on show."""

import ast
import sys
from pathlib import Path

import pytest

from tests.ui.clipping import at_each_size, clipped
from tests.ui.crayon import test_clicks, test_cross_over, test_questions, test_trips, test_ways_out
from tests.ui.crayon.helpers import DRAGON, EUROPE, Player
from tests.ui.helpers import flush
from tests.ui.seating.helpers import CLUB_NIGHT, Club
from ufr_desktop.crayon.actions import KeepForeman
from ufr_desktop.crayon.state import Crossing, CrossingStage, Railway, TaskKind, Train
from ufr_desktop.session.seats import Seat
from ufr_desktop.ui import crayon
from ufr_desktop.ui.crayon.prompt import Prompt
from ufr_desktop.ui.crayon.prompts import extras
from ufr_desktop.ui.crayon.prompts.play_prompt import prompt_for

_SITUATIONS = [
    test_clicks.test_search_ignores_accents_and_case,
    test_clicks.test_a_question_goes_when_its_answer_ends_the_game,
    test_clicks.test_three_events_in_a_row_are_all_shown_and_shaded,
    test_cross_over.test_a_cross_over_by_keyboard_alone,
    test_cross_over.test_spending_the_waiting_charge_warns_of_the_forfeit,
    test_questions.test_a_rival_chooses_the_load_that_a_derailment_takes,
    test_questions.test_the_fourth_card_is_discarded,
    test_questions.test_a_storm_asks_between_equally_near_ports,
    test_questions.test_a_waiting_ship_is_asked_about_once_and_can_still_be_dismissed,
    test_questions.test_the_mover_picks_which_holder_of_a_ferry_to_pay,
    test_questions.test_foremen_are_drawn_and_picked,
    test_trips.test_each_stop_has_its_turn_and_cash_and_the_big_button_makes_them_come_true,
    test_trips.test_a_crossing_joins_the_trip_with_its_spell_and_exchange,
    test_trips.test_the_coach_shows_one_trip_at_a_time_and_its_first_can_be_followed_to_a_delivery,
    test_trips.test_the_cheapest_track_to_the_goal_is_priced_drawn_and_planned_in_one_click,
    test_ways_out.test_a_stranded_player_exchanges_with_one_click,
    test_ways_out.test_a_game_in_which_nobody_can_move_is_ended_from_the_prompt,
    test_ways_out.test_a_rival_chooses_what_a_restart_leaves,
]


def prompt_makers():
    """Every function of the table that makes a prompt, by its file and name."""
    return {
        (file.stem, function.name)
        for file in Path(crayon.__file__).parent.rglob("*.py")
        for function in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(function, ast.FunctionDef)
        for call in own_nodes(function)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Prompt"
        if function.name != "__init__"  # a new panel's, which is blank
    }


def own_nodes(node):
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef):
            yield child
            yield from own_nodes(child)


class Inspector:
    """Measures the window whenever a click or key brings a prompt that it has not seen."""

    def __init__(self, manager, monkeypatch):
        self.manager, self.faults, self.makers, self._seen = manager, [], set(), set()
        self._made = set()
        make, counted = Prompt.__init__, Player._counted

        def signed(prompt, *args, **options):
            code = sys._getframe(1).f_code
            make(prompt, *args, **options)
            self._made.add((Path(code.co_filename).stem, code.co_name))

        def watched(player):
            counted(player)
            self.look()

        monkeypatch.setattr(Prompt, "__init__", signed)
        monkeypatch.setattr(Player, "_counted", watched)

    def look(self):
        for window in self.manager.windows:
            layout = window.content
            self._made.clear()
            prompts = [prompt_for(panel.side) for panel in layout.prompts.panels if panel.isVisible()]
            gist = tuple((prompt.title, len(prompt.text) // 40, len(prompt.choices)) for prompt in prompts)
            if gist not in self._seen:
                self._seen.add(gist)
                self.makers |= self._made
                found = at_each_size(window, lambda: clipped(window, [layout.sidebar]))  # noqa: B023
                self.faults += [f"{gist[0][0]}, at {fault}" for fault in found]


@pytest.fixture
def inspector(manager, monkeypatch):
    manager.windows[0].setUpdatesEnabled(False)
    return Inspector(manager, monkeypatch)


def six_companies_with_long_names(sit, inspector):
    red = sit("ultimate", companies=6)
    names = (f"Wilhelmina Featherstone-{letter * 6}" for letter in "WMHGDO")
    red.controller.set_seats({(company, ""): Seat(name) for company, name in enumerate(names)})
    flush()
    inspector.look()
    while red.view.task.kind is TaskKind.DRAFT:
        red.controller.act(KeepForeman(red.view.task.cards[0]))
    flush()
    inspector.look()
    red.keys("a", "*", "x")


def a_ship_comes_home(sit):
    def rig(it):
        ferry = next(iter(it.boards[EUROPE].ports))
        it.stand(0, it.post("Kola"))
        it.set_company(
            crossing=Crossing("Serpent", EUROPE, ferry, CrossingStage.LANE, 2, dice=(1, 1, 1)),
            railways={**it.company.railways, EUROPE: Railway(Train("Freight", ferry))},
        )

    red = sit("ultimate", rig)
    test_cross_over.until(red, lambda: red.view.task.kind is TaskKind.CORNER, red.go)


def a_source_is_chosen_and_the_goal_priced(sit, inspector):
    red = sit(rig=lambda rig: rig.hold(lambda demand: demand.load == "Wine"), start_ecu=200)
    red.demand(lambda demand: demand.load == "Wine", click=True)
    test_trips.settle(red)
    red.layout.trip.stops[0].buttons["Choose the source"].click()
    inspector.look()
    extras.ask_goal_track(red.side)
    inspector.look()


def partners_at_one_screen(manager, monkeypatch, inspector):
    for rules in (CLUB_NIGHT, {}):
        manager.preferences.hand_over = False
        club = Club(manager, monkeypatch, pairs=3, **rules)
        inspector.look()
        club.sit_down(DRAGON)
        inspector.look()
        club.press(DRAGON, "Wish")
        inspector.look()
        club.press(DRAGON, "Back")
        club.click(club.chips["Di"])
        inspector.look()
        for realm in (realm for realm in (DRAGON, EUROPE) if club.plate(realm)):
            club.sit_down(realm)
            inspector.look()


def test_the_first_questions_of_a_full_table_fit(sit, inspector):
    six_companies_with_long_names(sit, inspector)
    assert ("questions", "_draft") in inspector.makers
    assert not inspector.faults, "\n".join(inspector.faults)


@pytest.mark.long
def test_every_prompt_fits(sit, manager, monkeypatch, inspector):
    """A new prompt fails this until some situation here brings it up."""

    def watched_sit(*args, **options):
        player = sit(*args, **options)
        inspector.look()
        return player

    six_companies_with_long_names(sit, inspector)
    for situation in (*_SITUATIONS, a_ship_comes_home):
        situation(watched_sit)
    a_source_is_chosen_and_the_goal_priced(sit, inspector)
    test_cross_over.test_the_eurorails_partner_plans_the_landing_with_each_ferrys_price(sit, manager)
    partners_at_one_screen(manager, monkeypatch, inspector)
    assert not inspector.faults, "\n".join(inspector.faults)
    assert prompt_makers() <= inspector.makers, prompt_makers() - inspector.makers
