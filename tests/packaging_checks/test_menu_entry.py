import os
import shutil
import subprocess
import sys

import pytest

from build import furnish

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the desktop entry is for Linux")


def test_the_entry_names_the_program_where_it_is_and_can_be_removed(tmp_path):
    folder, data = tmp_path / 'Jeux "à" 100% $5', tmp_path / "data"
    (folder / "_internal" / "licences").mkdir(parents=True)
    furnish(folder)

    def script(*words):
        command = [shutil.which("sh"), folder / "add-to-menu.sh", *words]
        subprocess.run(command, env=os.environ | {"XDG_DATA_HOME": str(data)}, check=True)

    script()
    entry = data / "applications" / "ultimate-fantasy-rails.desktop"
    starts = [line for line in entry.read_text(encoding="utf-8").splitlines() if line.startswith("Exec=")]
    assert starts == [rf'Exec="{tmp_path}/Jeux \\"à\\" 100%% \\$5/ufr" %f']
    links = entry.with_stem(f"{entry.stem}-invitation").read_text(encoding="utf-8").splitlines()
    assert {"MimeType=x-scheme-handler/ufr;", starts[0].replace(" %f", " -- %u")} <= set(links)
    assert "*.ufr" in (data / "mime/packages/ultimate-fantasy-rails.xml").read_text(encoding="utf-8")
    assert (data / "icons/hicolor/256x256/apps/ultimate-fantasy-rails.png").is_file()
    script("--remove")
    assert not list(data.rglob("ultimate-fantasy-rails*"))
