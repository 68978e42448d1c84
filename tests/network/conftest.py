import pytest

from tests.network.tables import Room, crayon_save, de18_save


@pytest.fixture
def room():
    room = Room()
    yield room
    room.close()


@pytest.fixture
def rails(tmp_path):
    return crayon_save(tmp_path / "Rails.ufr")


@pytest.fixture
def shares(tmp_path):
    return de18_save(tmp_path / "Shares.ufr")
