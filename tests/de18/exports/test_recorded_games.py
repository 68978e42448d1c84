"""The two games recorded on 18xx.games, against their traces."""

import json

import pytest

from ufr_desktop.de18 import score, trains
from ufr_desktop.de18.exports.reading import parse_export, read_export
from ufr_desktop.de18.exports.replay import replay, result_differences
from ufr_desktop.de18.game import De18Game
from ufr_desktop.de18.map.search import best_revenue


@pytest.fixture(scope="module", params=["bankrupt", "final_phase"])
def recorded(request, reference):
    path = reference / "18de" / f"18DE_game_end_{request.param}.json"
    lines = path.with_suffix(".trace.jsonl").read_text(encoding="utf-8").splitlines()
    export = read_export(path)
    return path, export, replay(export), [json.loads(line) for line in lines]


def as_traced(state):
    game = {
        "round": str(state.round),
        "phase": state.phase,
        "priority": state.name(state.priority),
        "loans_left": state.loans_left,
        "next_train": trains.type_of(trains.next_train(state)),
        "pool_trains": sorted(state.pool),
        "order": list(state.order),
    }
    players = {
        player.name: {
            "cash": player.cash,
            "shares": {c.id: c.held[seat] for c in state.companies.values() if c.held[seat]},
            "privates": sorted(player.privates),
            "bankrupt": player.bankrupt,
        }
        for seat, player in enumerate(state.players)
    }
    companies = {
        c.id: {
            "president": None if state.players[c.president].bankrupt else state.name(c.president),
            **{
                name: getattr(c, name)
                for name in ("cash", "price", "cell", "size", "treasury", "market", "loans")
            },
            "trains": sorted(c.trains),
            "tokens": sorted(f"{at}-{city}" for at, city in c.stations),
            "spare_tokens": c.spare,
            "privates": sorted(c.privates),
        }
        for c in state.companies.values()
    }
    question = state.question
    asked = question and (question.company or state.name(question.player))
    return {"next": asked, "game": game, "players": players, "companies": companies}


def test_the_state_matches_the_trace_after_every_action(recorded):
    _, export, played, (*lines, result) = recorded
    states = [De18Game().start(export.setup).state, *played.states]
    assert [(m.id, m.auto) for m in export.moves] == [(line["id"], line.get("auto", 0)) for line in lines[1:]]
    expected = {"game": {}, "players": {}, "companies": {}}
    for line, state in zip(lines, states, strict=True):
        expected["next"] = line["next"]
        expected["game"].update(line.get("game", {}))
        for part in ("players", "companies"):
            for name, fields in line.get(part, {}).items():
                if fields is None:
                    del expected[part][name]
                else:
                    expected[part].setdefault(name, {}).update(fields)
        assert as_traced(state) == expected, line
        De18Game().validate(state)
    assert played.state.ending == result["reason"]
    assert score.cash_and_value(played.state) == result["players"]
    assert export.result and result_differences(export, played.state) == {}


def test_the_search_finds_the_best_of_every_recorded_run(recorded):
    _, _, played, lines = recorded
    runs = [(line, before) for line, before in zip(lines[2:], played.states, strict=False) if "best" in line]
    assert len(runs) > 40
    for line, before in runs:
        assert best_revenue(before, before.company) == line["best"] >= line["revenue"], line


def test_revenues_and_results_are_not_needed(recorded):
    path, _, played, _ = recorded
    data = json.loads(path.read_text(encoding="utf-8"))
    del data["result"]
    for action in data["actions"]:
        for route in action.get("routes", ()):
            del route["revenue"]
    assert replay(parse_export(data, "bare")).state == played.state
