import json

from ufr_desktop.cli import main
from ufr_desktop.play import search_bench


def test_bench_gives_each_figure_beside_its_baseline(tmp_path, monkeypatch, capsys):
    game = tmp_path / "game.ufr"
    assert (
        main(["simulate", "--companies", "2", "--level", "easy", "--max-rounds", "12", "--save", str(game)])
        == 0
    )
    monkeypatch.setattr(search_bench, "finished_game", lambda: game)
    monkeypatch.setattr(search_bench, "_REPEATS", 1)
    capsys.readouterr()
    assert main(["bench", "--only", "search", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert list(figures) == ["search", "preview"]
    assert all({"ours", "baseline"} <= set(figure) for figure in figures.values())
