import json

import pytest

from ufr_desktop.bots.characters import CHARACTERS, cast, character_of
from ufr_desktop.bots.crayon import LEVELS, computer
from ufr_desktop.cli import main
from ufr_desktop.core.errors import BadInput
from ufr_desktop.core.resources import bundled


def test_each_has_its_own_name_emblem_and_way_of_playing():
    assert len({it.name for it in CHARACTERS.values()}) == len({it.emblem for it in CHARACTERS.values()}) == 4
    assert all(bundled("assets", "icons", "game", f"{it.emblem}.svg").is_file() for it in CHARACTERS.values())
    for level in LEVELS:
        styles = [computer(name).level for name in (level, *(f"{level}-{key}" for key in CHARACTERS))]
        assert len(set(map(repr, styles))) == 5


def test_the_seed_gives_each_company_a_character_that_nobody_else_has():
    asked = {(0, ""): "hard-any", (0, "eurorails"): "easy-any", (1, ""): "hard-miner", (2, ""): "normal-any"}
    seen = set()
    for seed in range(20):
        levels = cast(asked | {(3, ""): "hard"}, seed)
        first, partner, chosen, third, plain = map(character_of, levels.values())
        assert first == partner and len({first, chosen, third}) == 3 and plain is None
        assert [level.split("-")[0] for level in levels.values()] == [
            "hard",
            "easy",
            "hard",
            "normal",
            "hard",
        ]
        assert cast(asked, seed).items() <= levels.items()
        seen.add(first.name)
    assert len(seen) == 3


def test_six_companies_share_the_four_characters():
    levels = cast({(company, ""): "easy-any" for company in range(6)}, 1)
    assert set(levels.values()) == {f"easy-{key}" for key in CHARACTERS}


@pytest.mark.parametrize(("level", "cause"), [("hard-pirate", "no character"), ("hard-", "no character")])
def test_an_unknown_character_is_refused(level, cause):
    with pytest.raises(BadInput, match=cause):
        computer(level)


def test_simulate_seats_characters(capsys):
    main(
        [
            "simulate",
            "--goal",
            "eurorails",
            "--level",
            "easy-any,easy-miner",
            "--companies",
            "2",
            "--max-rounds",
            "1",
            "--json",
        ]
    )
    first, second = json.loads(capsys.readouterr().out)["levels"]
    assert second == "easy-miner" and first != second and character_of(first)
