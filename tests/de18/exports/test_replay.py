"""Exports that are written here: whole random games, the log's own entries, and bad files."""

import json

import pytest
from msgspec.structs import asdict

from tests.de18.exports.site import Site, first_run, pass_until, started
from tests.de18.helpers import NAMES, Game, position, random_game, route, stop
from ufr_desktop.core.errors import BadInput
from ufr_desktop.de18.actions import (
    AsOnSite,
    BuyTrain,
    EndGame,
    LayTile,
    OpenAuction,
    Pass,
    PayWith,
    PlaceStation,
    Run,
    TakeLoan,
)
from ufr_desktop.de18.exports.reading import parse_export, read_export
from ufr_desktop.de18.exports.replay import replay
from ufr_desktop.de18.state import De18Setup


def replayed(data):
    return replay(parse_export(data, "game.json")).state


def position_of(state):
    return state.players, state.companies, state.order, state.tiles, state.question, state.ending


def round_trip(seed):
    steps = list(random_game(seed))
    site = Site(steps[0][0].setup).play(*(action for _, action, _ in steps))
    assert position_of(replayed(site.export())) == position_of(site.state)


@pytest.mark.parametrize("seed", [1, 3, 5, 7, 9])
def test_a_random_game_comes_back_from_its_export(seed):
    """DE-89: consent leaves no entry, and is taken as given."""
    round_trip(seed)


@pytest.mark.long
def test_many_random_games_come_back():
    for seed in range(11, 200, 2):
        round_trip(seed)


def test_undo_redo_messages_and_standing_orders():
    def entry(id, type, player=100, **more):
        return {"id": id, "type": type, "entity": player, "entity_type": "player", **more}

    data = Site(De18Setup(NAMES[:2], "online")).export()
    data["actions"] = [
        entry(1, "bid", company="TS", price=0),
        entry(2, "undo", action_id=0),
        entry(3, "bid", company="ME", price=5),
        entry(4, "bid", 101, company="ME", price=10),
        entry(5, "message", message="Hello"),
        entry(6, "undo"),
        entry(7, "program_share_pass", auto_actions=[entry(None, "pass", 101)]),
        entry(8, "undo", action_id=3),
        entry(9, "message", message="No, wait"),
        entry(10, "redo"),
    ]
    assert [(player.cash, player.privates) for player in replayed(data).players] == [
        (625, ("ME",)),
        (630, ()),
    ]


def test_undo_and_redo_count_a_log_entry_like_any_action():
    """DE-89"""
    data = Site(De18Setup(NAMES[:2], "online")).play(OpenAuction("ME", 5)).export()

    def after(*types):
        more = [{"id": id, "type": type, "entity": 101, "message": "Yes"} for id, type in enumerate(types, 3)]
        return replayed({**data, "actions": [*data["actions"], *more]}).auction.lot

    assert after("log") == after("log", "undo") == after("log", "undo", "undo", "redo") == "ME"
    assert after("log", "undo", "undo") == ""
    with pytest.raises(BadInput, match="nothing to redo"):
        after("undo", "log", "redo")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_export_may_be_saved_again_by_an_editor(tmp_path, encoding):
    data = {**Site(De18Setup(("Zoë", "Jürgen"), "online")).export(), "notes": json.loads("[" * 31 + "]" * 31)}
    path = tmp_path / "game.json"
    path.write_text(json.dumps(data, ensure_ascii=False, indent=1), encoding=encoding, newline="\r\n")
    assert read_export(path).setup.players == ("Zoë", "Jürgen")


def test_a_hot_seat_export_names_its_players_and_may_be_stopped():
    data = first_run().play(EndGame()).export()
    for action in data["actions"]:
        action["entity"] = {100: "Ann", 101: "Bob"}.get(action["entity"], action["entity"])
    data["players"], data["settings"] = [{"name": "Ann"}, {"name": "Bob"}], None
    state = replayed(data)
    assert (state.ending, state.players[0].cash) == ("stopped", 560)


def test_an_empty_run_after_tile_59_is_skipped():
    """DE-89"""
    site = pass_until(started("C13"), "trains", "OR 1.1").play(BuyTrain("2-0", 100))
    pass_until(site, "track", "OR 3.2").play(LayTile("C13", "59", 3), PlaceStation(stop("C13")), Pass())
    site.log.append({"type": "run_routes", "entity": "BD", "entity_type": "corporation", "routes": []})
    assert position_of(replayed(site.play(Pass()).export())) == position_of(site.state)


def after_a_winding_up():
    """Bob's BY has gone under with a train. Ann's BD owes all it can, and has a few dollars."""
    site = started("I9", "F10").play(TakeLoan("BD"), TakeLoan("BD"), Pass())
    site.play(BuyTrain("2-0", 100), BuyTrain("2-1", 100), Pass())
    site.play(
        TakeLoan("BY"),
        TakeLoan("BY"),
        Pass(),
        BuyTrain("2-2", 100),
        BuyTrain("2-3", 100),
        BuyTrain("2-4", 100),
    )
    return pass_until(site, "track", "OR 1.2")


@pytest.mark.parametrize("extra", [0, 1])
def test_the_site_may_ask_for_trains_after_a_winding_up(extra):
    """DE-89"""
    site = after_a_winding_up().play(Pass())
    assert "BY" not in site.state.companies and site.state.round.kind != "OR"
    site.log += [{"type": "pass", "entity": "BD", "entity_type": "corporation"}] * extra
    assert position_of(replayed(site.play(Pass()).export())) == position_of(site.state)


def by_bd(type, **more):
    return {"type": type, "entity": "BD", "entity_type": "corporation", **more}


def test_a_loan_in_the_sites_extra_run_comes_before_the_dividend():
    """DE-89"""
    site = pass_until(started("C13"), "trains", "OR 1.1").play(BuyTrain("2-0", 100))
    pass_until(site, "track", "OR 3.2").play(LayTile("C13", "59", 3), PlaceStation(stop("C13")))
    plain = Game().set(**asdict(site.state)).play(TakeLoan("BD"), Pass())
    site.log += [by_bd("pass"), by_bd("take_loan"), by_bd("log"), by_bd("run_routes", routes=[])]
    played = replay(parse_export(site.export(), "game.json"))
    assert played.actions[-2:] == [AsOnSite(Pass(), "run"), TakeLoan("BD")]
    assert position_of(played.state) == position_of(plain.state)


@pytest.mark.parametrize("count", [1, 2])
def test_a_loan_in_the_sites_extra_train_step_bears_interest_at_once(count):
    """DE-45, DE-89"""
    site = poor_after_a_winding_up().play(Pass())
    before = site.state.company
    assert (site.state.question.kind, before.loans) == ("loans", 0)
    site.log += [by_bd("take_loan")] * count + [by_bd("log"), by_bd("pass")]
    played = replay(parse_export(site.export(), "game.json"))
    company = played.state.companies["BD"]
    assert (company.loans, company.cash) == (count, before.cash + 95 * count)
    assert (played.state.question.kind, played.state.operation.borrowed) == ("loans", False)
    assert Game(2).play(*played.actions).state == played.state


def poor_after_a_winding_up():
    """BY has been wound up with its trains. BD, with $0 and no loans, cannot afford the bank's 3-train."""
    site = started("I9", "F10").play(Pass(), BuyTrain("2-0", 100), Pass(), Pass())
    site.play(TakeLoan("BY"), TakeLoan("BY"), Pass(), *(BuyTrain(f"2-{n}", 100) for n in (1, 2, 3)))
    return pass_until(site, "track", "OR 3.1")


def test_only_an_operating_turn_online_follows_the_sites_steps():
    """DE-89"""
    position(edition="draft").company("BD").operating_round().refuses(AsOnSite(Pass(), "run"), "DE-89")
    position().stock_round().refuses(AsOnSite(Pass(), "run"), "DE-89")


def test_the_site_may_skip_the_station_step_after_a_winding_up():
    """DE-89"""
    site = Site(De18Setup(NAMES[:2], "online")).play(OpenAuction("TS", 0), Pass(), Pass(), Pass())
    site.play(OpenAuction("BY", 200), PlaceStation(stop("E7")), Pass())
    site.play(OpenAuction("BD", 190), PlaceStation(stop("F6-0")), Pass(), PayWith("TS"))
    pass_until(site, "track", "OR 1.1").play(Pass(), Pass(), Pass(), Pass(), BuyTrain("2-0", 100))
    pass_until(site, "station", "OR 1.2").play(Pass())
    site.log.pop()
    site.play(Run((route("2-0", "F6 E7"),)))
    assert position_of(replayed(site.export())) == position_of(site.state)


@pytest.mark.parametrize(
    ("type", "change", "message"),
    [
        ("bid", {"price": 95}, r"action 6 \(bid\): The lowest bid for BD is \$100\. \(DE-25\)"),
        ("bid", {"price": "lots"}, r"action 6 \(bid\) is malformed.*price"),
        ("bid", {"price": None}, "no `price`"),
        ("bid", {"entity": 101}, "not the turn of Bob"),
        ("bid", {"entity_type": "Player"}, "its `entity_type` is `Player`"),
        ("bid", {"entity": 7}, "no player has the id 7"),
        ("bid", {"type": "short"}, r"\(short\): a player has no such action"),
        ("pass", {"type": "redo"}, "nothing to redo"),
        ("pass", {"auto_actions": [5]}, "automatic action 1 after action 2 is malformed"),
        ("place_token", {"city": "57-9-0"}, "city 57-9-0 is not on the map"),
        ("place_token", {"city": "J14-0-x"}, "`x` is not a city number"),
        ("lay_tile", {"rotation": 2}, "DE-50"),
        ("lay_tile", {"hex": "Z99"}, "no hex Z99"),
        ("lay_tile", {"entity": "MINC"}, "not the turn of MINC"),
        ("buy_train", {"train": "banana"}, "DE-44"),
        ("dividend", {"kind": "double"}, "DE-57"),
        ("run_routes", {"routes": [{"train": "2-0", "connections": []}]}, "DE-54"),
        (
            "run_routes",
            {"routes": [{"train": "2-0", "connections": [["J14", "J16"]], "revenue": 40}]},
            r"earns \$30, not the recorded \$40",
        ),
    ],
)
def test_a_bad_action_is_named_with_its_cause(type, change, message):
    data = first_run().export()
    next(action for action in data["actions"] if action["type"] == type).update(change)
    with pytest.raises(BadInput, match=rf"^game\.json: .*{message}"):
        replayed(data)


def test_no_mangled_field_gives_a_traceback():
    steps = list(random_game(3))
    data = Site(steps[0][0].setup).play(*(action for _, action, _ in steps[:250])).export()
    refused = 0
    for action in {(a["type"], *a): a for a in reversed(data["actions"])}.values():
        cut = data["actions"][: data["actions"].index(action)]
        for field in action.keys() - {"id", "entity_type"}:
            for junk in (None, -1, "", ["BD_9"]):
                try:
                    replayed({**data, "actions": [*cut, {**action, field: junk}]})
                except BadInput as error:
                    assert f"action {action['id']}" in str(error)
                    refused += 1
    assert refused > 100


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not an export"),
        (b"\xff\xfe{", "not an export"),
        (b"[" * 100_000, "nested 32 deep at most"),
        ({"notes": json.loads("[" * 32 + "]" * 32)}, "nested 32 deep at most"),
        ({"notes": " " * 20_000_000}, "20 MB at most"),
        ({"actions": [{"type": "message"}] * 50_001}, "50,000 actions at most"),
        ({"result": {"100": "lots"}}, "`result` is malformed"),
        (b"[]", "not an export"),
        ({"title": "1830"}, "a game of 1830"),
        ({"actions": None}, "actions"),
        ({"players": [{"name": "Ann"}]}, "2 to 6 players"),
        ({"players": [{"id": 1, "name": "A"}, {"id": 1, "name": "B"}]}, "same id"),
        ({"settings": {"optional_rules": ["short_squeeze"]}}, "short_squeeze"),
        (None, "cannot be read"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, message):
    path = tmp_path / "game.json"
    if isinstance(content, dict):
        content = json.dumps({**started().export(), **content}).encode()
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(BadInput, match=rf"game\.json: .*{message}"):
        read_export(path)
