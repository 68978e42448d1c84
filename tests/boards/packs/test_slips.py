"""Comments, keys in the wrong table and deep nesting, in each file of a pack."""

import pytest

from tests.boards.helpers import contents, post_at, sample
from ufr_desktop.boards.model import section
from ufr_desktop.boards.packs.pack import Pack, load_board, read_pack, write_pack
from ufr_desktop.boards.packs.stray_keys import stray_key_warnings
from ufr_desktop.boards.packs.toml_text import parse_toml
from ufr_desktop.core.errors import BadInput
from ufr_desktop.mapmaking.copying import renamed
from ufr_desktop.mapmaking.deck_import import read_deck_file
from ufr_desktop.mapmaking.drafting.sketch import SketchLine

CLEAN = contents(load_board(sample()))


@pytest.mark.parametrize("file", sample().files)
@pytest.mark.parametrize(
    "comment", ["  # my note", " #note, with = and 1,2/3,4", "\n# a line", "\n#one, two"]
)
def test_a_comment_after_every_line_changes_nothing(file, comment):
    files = sample().files
    files[file] = files[file].replace("\n", f"{comment}\n")
    assert contents(load_board(Pack(files))) == CLEAN


def test_comments_inside_the_quoted_lines_of_a_drawing_and_a_sketch():
    line = ("drawing.toml", '"5.1,2.3 5.9,2.3 5.5,3"', "'''5.1,2.3 # the bay\n5.9,2.3 5.5,3'''")
    assert contents(load_board(sample(line))) == CLEAN
    assert SketchLine("1,2 # source\n3,4").points == SketchLine("1,2 3,4").points


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Bright# note", "Bright"),
        ("Sector #2 # note", "Sector #2"),
        ('"C# Coast" # note', "C# Coast"),
        ("#A", "#A"),
    ],
)
def test_a_regions_name_may_hold_a_hash(written, name):
    board = load_board(sample(("regions.txt", "West March", written)))
    assert board.posts[post_at(board, 2, 2)].region == name


def test_a_card_switched_off_with_a_hash_is_refused_in_a_new_deck_and_still_read_in_a_stored_pack(tmp_path):
    deck = sample().files["demands.csv"].replace("\n2,", "\n# 2,")
    assert contents(load_board(Pack(sample().files | {"demands.csv": deck}))) == CLEAN
    (tmp_path / "deck.csv").write_text(deck, encoding="utf-8")
    with pytest.raises(BadInput, match="line 5: only some card numbers start with #"):
        read_deck_file(tmp_path / "deck.csv", load_board(sample()))


def test_a_city_with_a_hash_in_its_name_may_end_a_row_of_the_deck():
    files = sample(("board.toml", "Deep =", '"Pit # B" =')).files
    files["demands.csv"] = "card,load,payoff,city\n" + "1,Ale,5,Pit # B\n" * 3
    assert load_board(Pack(files)).cards[1][0].city == "Pit # B"


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Card,Cargo,Town,Pays", "1,Ale,Alder,£20"),
        ("No.,Goods,Town,Pays (£)", "1,Ale,Alder,£ 20.00"),
        ("card,load,city,Town,Pays,payoff", "1,Ale,Alder,Old town,France,20"),
        ("card,load,city,payoff,City # visits", "1,Ale,Alder,20,3"),
    ],
)
def test_other_headings_count_where_the_usual_ones_are_absent(header, row):
    files = sample().files | {"demands.csv": "\n".join([header, row, row, row])}
    demand = load_board(Pack(files)).cards[1][0]
    assert (demand.load, demand.city, demand.payoff) == ("Ale", "Alder", 20)


@pytest.mark.parametrize("table", ["[rivers]", "[shores]"])
@pytest.mark.parametrize(
    "line", ['inlets = "4,1/5,1"', 'no_track = "8,5/9,5"', 'no_sailing = "0,0/1,0"', 'sailing = "9,0/9,2"']
)
def test_a_list_of_gaps_under_a_table_is_read_as_if_above_it(tmp_path, table, line):
    pack = sample(("water.toml", line, ""), ("water.toml", table, f"{table}\n{line}"))
    write_pack(pack, tmp_path)
    assert contents(load_board(read_pack(tmp_path))) == CLEAN
    [warning] = stray_key_warnings(pack.files, tmp_path)
    assert pack.files["water.toml"].split("\n")[warning.line - 1] == line


def test_a_stray_list_adds_to_the_one_above_but_a_saved_games_board_stays_as_it_was(tmp_path):
    pack = sample(("water.toml", "[shores]", '"No track" = "5,5/6,5"\n[shores]'))
    write_pack(pack, tmp_path)
    saved, fresh = load_board(pack), load_board(read_pack(tmp_path))
    assert set(saved.gaps) - set(fresh.gaps) == {section(post_at(saved, 5, 5), post_at(saved, 6, 5))}
    assert set(fresh.gaps) < set(saved.gaps)


@pytest.mark.parametrize(
    "text",
    [
        'rivers = { Wend = "2,4/3,4", no_track = "5,5/6,5" }',
        'rivers.no_track = "5,5/6,5"\nrivers.Wend = "2,4/3,4"\n',
        '[rivers]\nno_track = "5,5/6,5" # cliffs\n[shores]\nno_track = "5,5/6,5"',
        'no_track = "" # none yet\n[rivers]\nno_track = "5,5/6,5"',
    ],
)
def test_a_stray_list_is_found_however_its_table_is_written(tmp_path, text):
    write_pack(Pack(sample().files | {"water.toml": text}), tmp_path)
    board = load_board(read_pack(tmp_path))
    assert section(post_at(board, 5, 5), post_at(board, 6, 5)) not in board.gaps


def test_a_copied_code_fence_is_named():
    with pytest.raises(BadInput, match=r"water\.toml, line 1: .* delete the lines of ```"):
        load_board(sample(("water.toml", "inlets", "```toml\ninlets")))


def test_a_river_named_nearly_like_a_key_gets_a_warning(tmp_path):
    [warning] = stray_key_warnings(sample(("water.toml", "Styx", "no_trak")).files, tmp_path)
    assert 'did you mean "no_track"' in warning.message


@pytest.mark.parametrize(
    ("file", "table", "line"),
    [
        *(
            ("board.toml", f"[{table}]", "first_column = 3")
            for table in ("goods", "cities", "ports", "tunnels", "corners", "straits")
        ),
        ("board.toml", "[[magic_links]]", 'name = "Mine"'),
        ("drawing.toml", "[[rivers]]", "north = 5"),
    ],
)
def test_a_key_under_any_other_table_is_refused_with_its_line(file, table, line):
    pack = sample((file, table, f"{table}\n{line}"))
    number = pack.files[file].split("\n").index(line) + 1
    with pytest.raises(BadInput, match=f"{file}, line {number}: .* move it above the first table"):
        load_board(pack)


@pytest.mark.parametrize("file", ["board.toml", "water.toml", "drawing.toml"])
@pytest.mark.parametrize(
    "line", ["x = " + "[" * 5000, "x = " + "{a=" * 5000, "[x" + '."a"' * 5000 + "]"], ids=["[", "{", "."]
)
def test_deep_nesting_is_refused_with_the_limit(file, line):
    with pytest.raises(BadInput, match=f"{file}: .* over the limit of 20 deep"):
        load_board(Pack(sample().files | {file: line}))


@pytest.mark.parametrize("quotes", ['"', "'", '"""', "'''"])
def test_brackets_and_dots_in_quotes_or_comments_are_no_nesting(quotes):
    text = "[{." * 50
    assert parse_toml(f"# it's {text}\na = {quotes}{text}{quotes}") == {"a": text}


@pytest.mark.parametrize("line", ['"name" = "Sample Isle"', "name = '''\nSample Isle'''"])
def test_renaming_keeps_comments_however_the_name_is_written(line):
    pack = renamed(sample(("board.toml", 'name = "Sample Isle"', f"{line}  # ours")), 'A "B" \\')
    assert load_board(pack).name == 'A "B" \\'
    assert "  # ours\n" in pack.files["board.toml"]
