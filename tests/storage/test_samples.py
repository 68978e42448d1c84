"""Saves from every released format still open, say the same, and play on."""

import json
import shutil

import pytest

from tests.games.real_games import play_on
from tests.session.guests import hosted
from tests.storage.make_samples import SAMPLES, facts, make_samples
from ufr_desktop.assist.crayon.orders import ShipOrder, Wish
from ufr_desktop.boards.model import section
from ufr_desktop.games.registry import open_session
from ufr_desktop.session.replies import ClockReading
from ufr_desktop.session.requests import FollowOrders
from ufr_desktop.session.seats import Seat, SeatId


def opens_and_plays_on(sample, folder):
    path = folder / "copy.ufr"
    shutil.copyfile(sample, path)
    with open_session(path) as session:
        assert facts(session) == json.loads(sample.with_suffix(".json").read_text(encoding="utf-8"))
        assert (session.seat(0), session.notes.get("sample", list[int])) == (Seat("Zoë"), [1, 2, 3])
        assert session.game.players(session.state_at(session.step // 2)) == session.players
        (line,) = session.abandoned()
        session.recover(line.id)
        recovered = session.step
        play_on(session, 30)
        assert session.step == recovered + 30 and session.trouble is None
    assert open_session(path, read_only=True).state == session.state


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.ufr")), ids=lambda path: path.stem)
def test_a_sample_opens_and_plays_on(sample, tmp_path):
    opens_and_plays_on(sample, tmp_path)


@pytest.mark.long
def test_samples_can_be_made_of_the_present_format(tmp_path):
    make_samples(tmp_path / "samples")
    made = sorted((tmp_path / "samples").glob("*.ufr"))
    assert len(made) == 3
    for sample in made:
        (tmp_path / sample.stem).mkdir()
        opens_and_plays_on(sample, tmp_path / sample.stem)


def test_the_first_releases_orders_wishes_and_clock_come_along_and_are_followed(tmp_path):
    shutil.copyfile(SAMPLES / "orders" / "format-1-two-realms.ufr", tmp_path / "copy.ufr")
    open_session(tmp_path / "copy.ufr").close()
    table, _ = hosted(session := open_session(tmp_path / "copy.ufr"))
    seat, orders = table.deciding, table.update.sights[table.deciding.player].orders
    assert orders["eurorails"].wish == Wish(ecu=30, spell=True)
    assert orders["eurorails"].ship == orders["iron-dragon"].ship == ShipOrder(7, wait=True)
    assert table.got(ClockReading)[-1].used == {"Red": 12.5}
    trip = orders["iron-dragon"].trip
    assert table.update.sights[None].view.board.place(trip.stops[0].post) == "Kutno"
    table.send(FollowOrders(seat, table.number, orders["iron-dragon"], "play"))
    assert set(session.state.table.lands["iron-dragon"].track) == {section(*pair) for pair in trip.line}
    table.host.close()


def test_so_do_its_orders_in_18de():
    session = open_session(SAMPLES / "orders" / "format-1-de18.ufr", read_only=True)
    assert [session.notes.orders(SeatId(player)).no_offers for player in range(3)] == [False, True, False]
