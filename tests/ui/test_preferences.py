import pytest

from ufr_desktop.core.folders import user_folder
from ufr_desktop.ui.preferences import Preferences


def test_values_come_back_as_they_were_put(qapp):
    first = Preferences()
    first.put("crayon/seen", {"a, b": ["Łódź", 1, None], "@x": 'say "hi"'})
    first.speed = "Fast"
    first.sync()
    assert "format=1" in user_folder("settings.ini").read_text(encoding="utf-8")
    again = Preferences()
    assert again.get("crayon/seen", {}) == {"a, b": ["Łódź", 1, None], "@x": 'say "hi"'}
    assert again.pace == 100 and Preferences(stored=False).speed == "Normal"


@pytest.mark.parametrize("text", [b"\xff\x00[[=", b'[options]\nanimation=0\nspeed="\\"Warp\\""\nhints=a,b\n'])
def test_a_spoiled_file_gives_the_defaults(qapp, text):
    user_folder("settings.ini").write_bytes(text)
    preferences = Preferences()
    assert (preferences.animation, preferences.hints, preferences.pace) == (True, True, 500)


def test_a_later_releases_settings_are_kept(qapp):
    path = user_folder("settings.ini")
    path.write_text("[settings]\nformat=7\n[options]\nsound=true\nclock=true\n", encoding="utf-8")
    preferences = Preferences()
    preferences.hints = False
    preferences.sync()
    assert preferences.clock and {"format=7", "sound=true"} <= set(path.read_text(encoding="utf-8").split())
