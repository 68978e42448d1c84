import json

import pytest

from tests.de18.exports.site import first_run, started
from ufr_desktop.bench.de18 import figures
from ufr_desktop.core.errors import BadInput


def test_the_benchmarks_take_exports_in_which_a_train_runs(tmp_path, monkeypatch):
    monkeypatch.setattr("ufr_desktop.bench.de18._DENSE_SEEDS", [0])
    path = tmp_path / "game.json"
    path.write_text(json.dumps(first_run().export()), encoding="utf-8")
    found = figures([path])
    assert set(found) == {"18de_routes", "18de_dense_routes", "18de_replay"}
    assert "two 8-trains" in found.pop("18de_dense_routes").about
    assert all("the exports" in figure.about for figure in found.values())
    path.write_text(json.dumps(started().export()), encoding="utf-8")
    with pytest.raises(BadInput, match="No train is run"):
        figures([path])


@pytest.mark.long
def test_without_exports_the_benchmarks_use_a_computer_game():
    found = figures()
    assert all("a computer game" in found[name].about for name in ("18de_routes", "18de_replay"))
    assert all(figure.baseline > 0 for figure in found.values())
