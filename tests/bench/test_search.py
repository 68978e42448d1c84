import json
import subprocess
import sys

from ufr_desktop.bench import search
from ufr_desktop.cli import main


def test_bench_gives_each_figure_beside_its_baseline(tmp_path, monkeypatch, capsys):
    game = tmp_path / "game.ufr"
    assert (
        main(["simulate", "--companies", "2", "--level", "easy", "--max-rounds", "12", "--save", str(game)])
        == 0
    )
    monkeypatch.setattr(search, "finished_game", lambda: game)
    monkeypatch.setattr(search, "_REPEATS", 1)
    capsys.readouterr()
    assert main(["bench", "--only", "search", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert list(figures) == ["search", "preview"]
    assert all({"ours", "baseline"} <= set(figure) for figure in figures.values())


def test_the_groups_without_a_window_do_not_load_qt():
    code = "import sys, ufr_desktop.cli.bench; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
