"""A sketch's problems come all at once, each with its line and with what is allowed."""

import tomllib

import pytest

from ufr_desktop.boards.packs.problems import InvalidPack
from ufr_desktop.core.resources import bundled
from ufr_desktop.mapmaking.drafting.key_lines import KeyLines
from ufr_desktop.mapmaking.redrafting import drafted_files

WALES = """name = "Wales"
realm = "eurorails"
grid = { columns = 14, rows = 10 }
good = [{ name = "Slate", chips = 3 }, { name = "Wool", chip = 3 }]
city = [
    { name = "Cardiff", size = "major", cell = [3, 4], goods = ["Wool"] },  # size = "x"
    { name = "Brecon", size = "town", cell = [9] },
    { name = "Bangor", size = "small", cell = [30, 5], goods = ["Slates"] },
]
link = [{ cities = ["Cardiff", "Brecon"] }]
[[land]]
outline = '''
1,2 6,0.5 12,2
12.5,7 7,8.5 1,7'''
[[terrain]]
line = "6,1 7,4"
mix = { hills = 0.5 }
[[terrain]]
line = "6,1 7,4"
[[river]]
name = "Wye"
line = "6,4 6.5,4.5"
[[river]]
name = "Lugg"
line = "4,4 6,4"
joins = "Wye"
[deck]
cards = 0
"""


def problems(sketch, **others):
    with pytest.raises(InvalidPack) as raised:
        drafted_files({"sketch.toml": sketch, **others})
    return [(problem.file, problem.line, problem.message) for problem in raised.value.problems]


def test_every_problem_is_named_once_and_none_that_follows_from_another():
    kinds = '"alpine", "desert", "forest", "jungle", "mountain", "plain", "rock" or "volcano"'
    found = [(line, message) for _, line, message in problems(WALES)]
    assert found.pop(7)[1].startswith("river Wye: its line ends")
    assert found == [
        (4, 'good Wool: unknown key "chip"; did you mean "chips"?'),
        (7, 'city Brecon: `size` is "major", "medium" or "small", not "town"'),
        (7, "city Brecon: `cell` is a column and a row, like [3, 4], not [9]"),
        (8, 'city Bangor: there is no good called Slates; did you mean "Slate"?'),
        (8, "city Bangor: [30, 5] is off the board, which runs from [0, 0] to [13, 9]"),
        (17, f'terrain 1: `mix` takes {kinds}, not "hills"'),
        (18, "terrain 2: give either `kind` or `mix`"),
        (28, "deck: `cards` is a whole number from 1 to 1,000, not 0"),
    ]


def test_a_faulty_head_does_not_hide_the_entries():
    found = problems(WALES.replace("eurorails", "wales").replace("rows = 10", "rows = 1000"))
    assert found[0][1:] == (2, '`realm` is "iron-dragon" or "eurorails", not "wales"')
    assert found[1][1:] == (3, "grid: `rows` is a whole number from 2 to 200, not 1000")
    assert {line for _, line, _ in found} == {2, 3, 4, 7, 8, 17, 28}


def test_an_included_file_has_its_own_lines():
    found = problems(f'include = ["more.toml"]\n{WALES}', **{"more.toml": "\n[[lake]]\nrough = 2\n"})
    assert found[:2] == [
        ("more.toml", 2, 'lake 1: `outline` is missing; it is positions in quotes, like "3,4 5.5,6"'),
        ("more.toml", 3, "lake 1: `rough` is a number from 0 to 1, not 2"),
    ]


def test_each_entry_of_a_bundled_sketch_is_found_on_its_line():
    text = bundled("maps", "iron-dragon", "sketch.toml").read_text(encoding="utf-8")
    lines, keys, table = text.split("\n"), KeyLines(text), tomllib.loads(text)
    for kind in ("city", "river", "port", "region"):
        for number, entry in enumerate(table[kind]):
            assert f'"{entry["name"]}"' in lines[keys.line((kind, number, "name")) - 1]
