"""Games written for 18xx.games, and read back."""

import json

import pytest

from tests.de18.helpers import NAMES, Game, position, random_game, stop
from ufr_desktop.bots.de18 import computer
from ufr_desktop.core.errors import BadInput
from ufr_desktop.de18 import score
from ufr_desktop.de18.actions import (
    AsOnSite,
    BuyTrain,
    Consent,
    Discard,
    EndGame,
    LayTile,
    OpenAuction,
    Pass,
    PlaceStation,
    TakeLoan,
)
from ufr_desktop.de18.exports.reading import parse_export, read_export
from ufr_desktop.de18.exports.replay import replay, result_differences
from ufr_desktop.de18.exports.writing import _Log, export_of


class Played(Game):
    """Keeps its actions."""

    def __init__(self, *homes, **setup):
        super().__init__(**{"players": 2, **setup})
        self.actions = []
        if homes:
            self.play(Pass(), Pass())
            for charter, home in zip(("BD", "BY"), homes, strict=False):
                self.play(OpenAuction(charter, 100), PlaceStation(stop(home)), Pass())
            self.play(Pass(), Pass())

    def play(self, *actions):
        self.actions += actions
        return super().play(*actions)

    def log(self):
        return [(entry["type"], entry["entity"]) for entry in comes_back(self.state, self.actions)["actions"]]


def comes_back(state, actions):
    data = json.loads(json.dumps(export_of(state, actions)))
    export = parse_export(data, "game.json")
    back = replay(export).state
    assert (back.players, back.companies, back.tiles) == (state.players, state.companies, state.tiles)
    assert (back.ending, score.worths(back)) == (state.ending, score.worths(state))
    assert bool(export.result) == bool(state.ending) and not result_differences(export, back)
    return data


def random_game_comes_back(seed):
    steps = list(random_game(seed))
    comes_back(steps[-1][2].state, [action for _, action, _ in steps])


def test_a_short_game_replays_from_its_export_to_the_same_scores():
    random_game_comes_back(5)


@pytest.mark.long
def test_many_random_games_replay_from_their_exports():
    for seed in range(1, 200, 2):
        random_game_comes_back(seed)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(30))
def test_a_simulated_game_replays_from_its_export_to_the_same_scores(seed):
    game, player = Played(players=2 + seed % 5, modern_trains=seed % 2 == 0, seed=seed), computer("easy")
    while game.state.question:
        game.play(player.choose(game.state))
    comes_back(game.state, game.actions)


def effective(export):
    """Each action in force, with seats for ids and a route in one direction."""
    found = []
    for entry in (move.entry for move in export.moves if not move.entry.type.startswith("program_")):
        fields = {name: getattr(entry, name) for name in entry.__struct_fields__}
        fields |= {
            "id": None,
            "auto_actions": None,
            "entity": export.seats.get(str(entry.entity), entry.entity),
        }
        fields["routes"] = [
            (route.train, route.revenue, sorted(min(leg, leg[::-1]) for leg in route.connections))
            for route in entry.routes or ()
        ]
        found.append(fields)
    return found


@pytest.mark.parametrize("name", ["bankrupt", "final_phase"])
def test_a_recorded_game_gives_back_its_effective_actions(reference, name):
    path = reference / "18de" / f"18DE_game_end_{name}.json"
    recorded, theirs = read_export(path), json.loads(path.read_text(encoding="utf-8"))
    played = replay(recorded)
    ours = comes_back(played.state, played.actions)
    written = parse_export(ours, "game.json")
    for our, their in zip(effective(written), effective(recorded), strict=True):
        assert our == their
    assert (written.result, ours["game_end_reason"]) == (recorded.result, theirs["game_end_reason"])
    kept = {move.id for move in recorded.moves}
    assert [entry["slot"] for entry in ours["actions"] if "slot" in entry] == [
        entry["slot"] for entry in theirs["actions"] if "slot" in entry and entry["id"] in kept
    ]


def after_a_winding_up():
    """BY has gone under with its trains. BD, with $0 and no loans, cannot afford the bank's 3-train."""
    game = Played("I9", "F10").play(Pass(), BuyTrain("2-0", 100), Pass(), Pass())
    game.play(TakeLoan("BY"), TakeLoan("BY"), Pass(), *(BuyTrain(f"2-{n}", 100) for n in (1, 2, 3)))
    while str(game.state.round) != "OR 3.1":
        game.play(Pass())
    return game


def test_the_site_gets_its_pass_for_the_trains_of_a_wound_up_company():
    """DE-89"""
    game = after_a_winding_up()
    before = game.log()
    assert game.play(Pass()).kind == "loans"
    assert game.log() == [*before, ("pass", "BD"), ("pass", "BD")]


def test_discards_come_before_the_sites_pass_for_trains():
    """DE-63, DE-89: the rules take BD on to its loans first, but the site keeps it at the trains."""
    game = position("6-0").company("BD", price=200, cash=760).company("BY", trains="2+-0 2+-1 2+-2")
    game.operating_round().pass_until("trains")
    played = [BuyTrain("6-0", 750), Pass(), Discard("2+-0")]
    log = _Log(game.state.setup, played)
    log.state, log._scrapped = game.state, ["5-0"]
    log.write()
    assert [entry["type"] for entry in log.entries] == ["buy_train", "discard_train", "pass", "pass"]
    assert log.state.companies == game.play(*played).state.companies


def test_a_loan_that_was_taken_in_the_sites_own_step_stays_there():
    """DE-89"""
    game = after_a_winding_up()
    before = game.log()
    game.play(AsOnSite(Pass(), "trains"), AsOnSite(TakeLoan("BD"), "trains"), Pass())
    assert game.log() == [*before, ("pass", "BD"), ("take_loan", "BD"), ("pass", "BD")]


@pytest.mark.parametrize(("home", "asked"), [("B14-0", True), ("B14-1", False)])
def test_the_site_gets_an_empty_run_for_a_route_that_tile_59_took_away(home, asked):
    """DE-53, DE-89: in this rotation city 0 leads to Brussels, and city 1 nowhere."""
    game = Played(home).pass_until("trains").play(BuyTrain("2-0", 100))
    game.pass_until("OR 3.2").play(LayTile("B14", "59", 1), PlaceStation(stop("B14-1")), Pass())
    assert (("run_routes", "BD") in game.log()) is asked


def test_the_site_hears_only_of_a_sale_that_is_agreed():
    """DE-44, DE-89"""
    game = Played("I9", "F10").play(Pass(), BuyTrain("2-0", 100), Pass(), Pass(), Pass())
    before = game.log()
    assert game.play(BuyTrain("2-0", 5)).log() == game.play(Pass()).log() == before
    assert game.play(BuyTrain("2-0", 50), Consent()).log() == [*before, ("buy_train", "BY")]


def test_a_game_that_was_stopped_ends_so_on_the_site():
    game = Played("I9").play(EndGame())
    data = comes_back(game.state, game.actions)
    assert (data["status"], data["actions"][-1]["type"]) == ("finished", "end_game")
    assert data["result"] == {"1": 630, "2": 630}
    assert data["players"] == [{"id": 1, "name": NAMES[0]}, {"id": 2, "name": NAMES[1]}]


def test_actions_that_do_not_lead_to_the_position_are_refused():
    game = Played("I9")
    with pytest.raises(BadInput, match="another position"):
        export_of(game.state, game.actions[:2])
    with pytest.raises(BadInput, match="would refuse a move"):
        export_of(game.state, game.actions[1:])
