"""Makes the start screen's pictures in `assets/title` anew, from a saved game with track in both realms."""

import argparse
import tempfile
from pathlib import Path

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from ufr_desktop.core.realm import Realm
from ufr_desktop.ui.headless import draw_save
from ufr_desktop.ui.screens.title.backdrop import picture_file

# The width at which a board is drawn, and the part of that which is kept.
_PARTS = {
    Realm.IRON_DRAGON: (2400, QRect(710, 200, 1100, 1370)),
    Realm.EURORAILS: (2000, QRect(560, 150, 1100, 1370)),
}
_QUALITY = 82

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, metavar="GAME.ufr")
    game = parser.parse_args().game
    with tempfile.TemporaryDirectory() as folder:
        for realm, (width, part) in _PARTS.items():
            whole = Path(folder, f"{realm.value}.png")
            draw_save(game, whole, realm.value, None, width)
            if not QImage(str(whole)).copy(part).save(str(picture_file(realm)), quality=_QUALITY):
                raise SystemExit(f"{picture_file(realm)} cannot be written.")
