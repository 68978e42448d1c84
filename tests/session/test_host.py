"""Who may ask what of the host, and what it does by itself."""

import pytest

from tests.session import toy
from tests.session.guests import guest_at, hosted
from tests.session.toy import new_toy
from ufr_desktop.core.events import tag_of
from ufr_desktop.games.registry import open_session
from ufr_desktop.session import replies, requests
from ufr_desktop.session.requests import Submit
from ufr_desktop.session.seats import Seat, SeatId

ANN, BO = SeatId(0), SeatId(1)
BUILD = ("build", 7)
ROBOT = {(1, ""): Seat("Bo", "normal")}


def texts(session):
    return [event.text for _, event in session.events() if event.text]


def test_a_repeated_action_is_played_once():
    table, _ = hosted(new_toy())
    end = Submit(ANN, table.number, ("end",))
    assert table.send(end) is None
    assert table.send(end).stale
    assert (table.host.session.step, table.deciding) == (1, BO)


def test_an_action_is_stale_even_where_undo_has_brought_its_position_back():
    table, _ = hosted(new_toy())
    build = Submit(ANN, table.number, (BUILD,))
    table.send(build)
    table.send(requests.Undo(ANN, table.number))
    assert table.send(build).stale and table.host.session.step == 0


def test_nobody_acts_for_another_seat():
    table, _ = hosted(new_toy())
    ann, bo, watcher = guest_at(table, ANN), guest_at(table, BO), guest_at(table)
    assert bo.send(Submit(ANN, bo.number, ("end",))).reason == "That seat is not yours."
    assert bo.send(Submit(BO, bo.number, ("end",))).reason == "It is Ann's decision."
    assert table.send(Submit(BO, table.number, ("end",))).reason == "It is Ann's decision."
    assert watcher.send(Submit(None, watcher.number, ("end",)))
    assert bo.send(requests.GiveOrders(ANN, "end")) and watcher.send(requests.GiveOrders(None, "end"))
    ann.play(BUILD)
    assert bo.send(requests.Undo(BO, bo.number)) and bo.send(requests.Undo(ANN, bo.number))
    assert table.host.session.step == watcher.update.status.last_step == 1
    assert ann.send(requests.Undo(ANN, ann.number)) is None and bo.update.status.last_step == 0


def test_nobody_acts_for_the_computer():
    table, _ = hosted(new_toy(seats=ROBOT))
    table.play("end")
    assert table.send(Submit(BO, table.number, ("end",))).reason == "That seat is not yours."


def test_only_the_whole_table_rewinds_reseats_opens_the_cash_or_touches_files(tmp_path):
    table, _ = hosted(new_toy())
    ann = guest_at(table, ANN)
    ann.play(BUILD)
    for request in (
        requests.Rewind(ANN, ann.number, 0),
        requests.ChangeSeats(ANN, ROBOT),
        requests.OpenCash(ANN, True),
        requests.Pause(ANN, True),
        requests.SaveAs(ANN, tmp_path / "mine.ufr"),
    ):
        assert ann.send(request).reason == "That is for the whole table to decide."
    assert texts(table.host.session) == ["Ann played."] and not list(tmp_path.iterdir())


def test_several_actions_are_played_all_or_none():
    table, _ = hosted(new_toy())
    assert table.send(Submit(ANN, table.number, (BUILD, "answer"), "end")).rule == "TOY-1"
    assert "another seat" in table.send(Submit(ANN, table.number, ("end", "end"))).reason
    assert table.host.session.step == 0 and table.update.sights[0].orders == {"": ""}
    table.play(BUILD, "roll")
    assert (table.update.status.last_step, len(table.update.sights[0].events)) == (2, 2)


@pytest.mark.parametrize(
    "request_",
    [
        requests.Rewind(None, 0, 5),
        requests.Recover(None, 0, 0),
        requests.ChangeSeats(None, {(9, ""): Seat("Io")}),
    ],
)
def test_a_request_for_what_is_not_there_is_refused(request_):
    table, _ = hosted(new_toy())
    assert table.send(request_) and table.host.session.step == 0


def test_an_action_is_on_disk_before_anyone_hears_of_it(tmp_path):
    table, _ = hosted(new_toy(tmp_path / "a.ufr"))
    on_disk = []
    table.host.connect(lambda _: on_disk.append(open_session(tmp_path / "a.ufr", read_only=True).step), ())
    table.play(BUILD)
    table.host.close()
    assert on_disk == [1]


def test_a_request_made_on_hearing_a_reply_waits_until_all_have_heard_it():
    table, _ = hosted(new_toy())

    def eager(update):
        if update.status.last_step == 1:
            table.host.receive(client, Submit(ANN, update.status.number, ("end",)))

    client, _ = table.host.connect(eager, [ANN])
    watcher = guest_at(table)
    table.play(BUILD)
    assert [update.status.last_step for update in watcher.replies] == [0, 1, 2]


def test_the_computer_plays_at_the_tables_pace_and_waits_out_a_pause_or_a_replay():
    table, loop = hosted(new_toy(seats=ROBOT))
    session = table.host.session
    table.send(requests.SetPace(None, 1.0, False))
    table.play("end")
    expected = toy.Computer("normal").choose(session.state.table)
    after = session.game.rules.apply(session.state, expected).state
    loop.run(0.9)
    assert session.step == 1
    for hold, release in (
        (requests.Pause(None, True), requests.Pause(None, False)),
        (requests.Replay(None, 0), requests.Replay(None, None)),
    ):
        table.send(hold)
        loop.run(10)
        assert session.step == 1
        table.send(release)
    loop.run(0.5)
    assert (session.step, session.state) == (2, after)


def test_a_computers_answer_lapses_when_a_person_takes_its_seat():
    table, loop = hosted(new_toy(seats=ROBOT))
    table.send(requests.SetPace(None, 1.0, False))
    table.play("end")
    loop.run(0.5)
    table.send(requests.ChangeSeats(None, {BO: Seat("Cy")}))
    loop.run(10)
    assert table.host.session.step == 1 and table.update.held == (ANN, BO)


def test_a_refused_computer_move_pauses_the_game(monkeypatch):
    monkeypatch.setattr(toy.Computer, "choose", lambda self, view: "answer")
    table, loop = hosted(new_toy(seats=ROBOT))
    table.play("end")
    loop.run()
    (failed,) = table.got(replies.ComputerFailed)
    assert failed.seat == BO and "TOY-1" in failed.error and table.update.status.paused


def test_a_rewind_into_a_computers_turn_pauses_it(monkeypatch):
    monkeypatch.setattr(toy.Computer, "choose", lambda self, view: "end")
    table, loop = hosted(new_toy(seats=ROBOT))
    table.play("end")
    loop.run()
    table.send(requests.Rewind(None, table.number, 1))
    loop.run()
    assert table.update.status.paused and table.deciding == BO


def test_the_host_follows_a_seats_orders_unless_it_is_overruled_or_has_just_undone():
    table, loop = hosted(new_toy())
    bo = guest_at(table, BO)
    bo.send(requests.GiveOrders(BO, "end"))
    table.play("end")
    assert bo.update.obeying and not guest_at(table, ANN).update.obeying
    loop.run()
    assert table.deciding == ANN

    table.play("end")
    bo.send(requests.Overrule(BO, bo.number))
    loop.run()
    assert table.deciding == BO and not bo.update.obeying
    bo.play(BUILD)
    bo.send(requests.Undo(BO, bo.number))
    loop.run()
    assert table.deciding == BO


def test_each_person_is_charged_for_their_own_time_only(tmp_path):
    table, loop = hosted(new_toy(tmp_path / "a.ufr"))
    table.send(requests.SetPace(None, 0, True))
    loop.run(3)
    table.play("end")
    loop.run(2)
    table.send(requests.Pause(None, True))
    loop.run(4)
    table.send(requests.Pause(None, False))
    table.play("end")
    loop.run(1)
    assert table.got(replies.ClockReading)[-1] == replies.ClockReading("Ann", 1, {"Ann": 4, "Bo": 2})
    loop._skip(30_000)  # the machine sleeps
    table.host.close()
    assert open_session(tmp_path / "a.ufr", read_only=True).notes.get("clock", dict) == {"Ann": 9, "Bo": 2}


def test_no_undo_or_rewind_takes_back_what_the_table_did(tmp_path):
    table, _ = hosted(new_toy(tmp_path / "a.ufr"))
    table.play(BUILD)
    table.send(requests.OpenCash(None, True))
    table.send(requests.OpenCash(None, False))
    table.send(requests.Undo(ANN, table.number))
    table.play("end")
    table.send(requests.ChangeSeats(None, {ANN: Seat("Ann", "easy")}))
    table.send(requests.Rewind(None, table.number, 0))
    table.host.close()
    assert [tag_of(event) for _, event in open_session(tmp_path / "a.ufr", read_only=True).events()][2:] == [
        "cash_opened",
        "cash_closed",
        "rewound",
        "seat_changed",
    ]


def test_every_copy_that_could_show_the_coming_cards_is_in_both_logs(tmp_path):
    table, _ = hosted(new_toy(tmp_path / "a.ufr"))
    table.play(BUILD)
    assert table.send(requests.SaveAs(None, tmp_path / "nowhere" / "b.ufr"))
    assert table.send(requests.Branch(None, 0, tmp_path / "nowhere" / "b.ufr"))
    assert texts(table.host.session) == ["Ann played."]
    table.send(requests.Branch(None, 0, tmp_path / "branch.ufr"))
    table.send(requests.CopyBackup(None, tmp_path / "branch.ufr", tmp_path / "backup.ufr"))
    table.send(requests.SaveAs(None, tmp_path / "b.ufr"))
    table.host.close()
    logs = {path.stem: " ".join(texts(open_session(path, read_only=True))) for path in tmp_path.glob("*.ufr")}

    def telling(words):
        return {name for name, log in logs.items() if words in log}

    assert telling("started a branch from step 0") == {"a", "b", "branch", "backup"}
    assert telling("opened a backup") == {"a", "b", "backup"}
    assert telling("under a second name") == {"a", "b"}
