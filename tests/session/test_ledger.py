"""The ledger as rows, JSON lines and CSV."""

import csv

import pytest

from tests.session.toy import new_toy, save_copy
from ufr_desktop.core.errors import BadInput
from ufr_desktop.session.host import ledger


def export(session, path):
    ledger.export_csv(session.game, session.events(), path)


def test_a_row_is_an_event_flattened():
    session = new_toy()
    session.act(("build", 1))
    session.rewind(1)
    *_, built, rewound = ledger.rows(session.game, session.events())
    assert list(built.items()) == [
        ("step", 1),
        ("round", 1),
        ("company", "Ann"),
        ("realm", "lane"),
        ("type", "money"),
        ("amount", -1),
        ("text", "Ann played."),
    ]
    assert (rewound["type"], rewound["realm"], rewound["to_step"]) == ("rewound", "lane", 1)


def test_names_stay_text_and_amounts_stay_numbers_in_a_spreadsheet(tmp_path):
    formulas, plain = ("=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1"), ('Łódź, "Ltd"\nand sons', "a;=1")
    session = new_toy(names=formulas + plain)
    session.act(("build", 1))
    export(session, tmp_path / "ledger.csv")
    with (tmp_path / "ledger.csv").open(encoding="utf-8-sig", newline="") as file:
        *starts, built = csv.DictReader(file, quoting=csv.QUOTE_NONNUMERIC)
    assert [row["company"] for row in starts] == [*(f"'{name}" for name in formulas), *plain]
    assert (built["amount"], built["text"]) == (-1, "'=1+1 played.")


def test_a_ledger_never_replaces_a_save_under_any_name(tmp_path):
    session, path = new_toy(), tmp_path / "ledger.csv"
    export(session, path)
    session.act(("build", 1))
    export(session, path)
    assert "played" in path.read_text(encoding="utf-8-sig")
    path.unlink()
    save_copy(session, path)
    save = path.read_bytes()
    with pytest.raises(BadInput, match="a saved game"):
        export(session, path)
    assert path.read_bytes() == save


@pytest.mark.parametrize("name", ["nowhere/ledger.csv", "game.ufr"])
def test_a_ledger_that_cannot_go_there_says_so(tmp_path, name):
    with pytest.raises(BadInput, match=name[-8:]):
        export(new_toy(), tmp_path / name)
    assert not list(tmp_path.iterdir())
