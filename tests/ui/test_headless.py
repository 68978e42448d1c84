import pytest
from PySide6.QtGui import QImage

from tests.ui.helpers import eurorails, plain_screen  # noqa: F401
from ufr_desktop.cli import main
from ufr_desktop.core.folders import user_folder
from ufr_desktop.crayon.actions import Resign


@pytest.fixture
def game(qapp, tmp_path, plain_screen):  # noqa: F811
    with eurorails(tmp_path / "a.ufr") as session:
        session.act(Resign())
        yield str(session.path)  # still open, as when a picture is taken in mid-game


def test_the_window_is_drawn_at_a_step_and_nothing_else_is_written(game, tmp_path):
    before = (tmp_path / "a.ufr").read_bytes()
    assert main(["picture", game, str(tmp_path / "last.png")]) == 0
    assert main(["picture", game, str(tmp_path / "first.png"), "--step", "0"]) == 0
    first, last = (QImage(str(tmp_path / name)) for name in ("first.png", "last.png"))
    assert last.size().toTuple() == (1920, 1080) and first != last
    assert (tmp_path / "a.ufr").read_bytes() == before and not user_folder("settings.ini").exists()


@pytest.mark.parametrize(
    ("out", "flags", "cause"),
    [
        ("a.png", ["--step", "9"], "there is no step 9"),
        ("a.png", ["--step", "-1"], "there is no step -1"),
        ("a.png", ["--view", "iron-dragon"], "has no iron-dragon board"),
        ("a.png", ["--width", "0"], "pixels wide"),
        ("a.ufr", [], "name of a saved game"),
        ("nowhere/a.png", [], "folder is not there"),
    ],
)
def test_bad_arguments_get_a_message(game, tmp_path, capsys, out, flags, cause):
    assert main(["picture", game, str(tmp_path / out), *flags]) == 2
    assert cause in capsys.readouterr().err and not list(tmp_path.rglob("*.png"))


def test_a_picture_replaces_only_an_earlier_picture(game, tmp_path, capsys):
    save, notes = tmp_path / "save", tmp_path / "notes.png"
    save.write_bytes((tmp_path / "a.ufr").read_bytes())
    notes.write_bytes(b"Dear Ann")
    for out in (save, notes):
        before = out.read_bytes()
        assert main(["picture", str(save), str(out), "--width", "200"]) == 2
        assert "not a PNG picture" in capsys.readouterr().err and out.read_bytes() == before
    for width in (200, 300):
        assert main(["picture", game, str(tmp_path / "board"), "--width", str(width)]) == 0
        assert QImage(str(tmp_path / "board")).width() == width


def test_one_board_is_drawn_by_the_games_own_table(qapp, tmp_path):
    eurorails(tmp_path / "a.ufr").close()
    out = tmp_path / "board.png"
    assert main(["picture", str(tmp_path / "a.ufr"), str(out), "--view", "eurorails", "--width", "300"]) == 0
    image = QImage(str(out))
    assert image.width() == 300 and len({image.pixel(x, 120) for x in range(300)}) > 50
