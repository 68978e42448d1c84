"""Makes `assets/prints` anew. Run it after a change to a bundled board or to how boards are drawn."""

from pathlib import Path

import msgspec
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from ufr_desktop.boards.packs.pack import load_board, read_pack
from ufr_desktop.core.resources import bundled
from ufr_desktop.ui.board.picture import board_picture, ground_picture
from ufr_desktop.ui.board.printing.artwork import artwork_of
from ufr_desktop.ui.board.printing.ground_print import LETTERING_STEPS, ground_file, lettering_file
from ufr_desktop.ui.board.stand_in import print_file

_ZOOM = 12  # about that of a whole board in a window
_QUALITY = 88


def _save(picture: QImage, path: Path) -> None:
    if not picture.save(str(path), quality=_QUALITY):
        raise SystemExit(f"{path} cannot be written.")


if __name__ == "__main__":
    app = QApplication(["prints", "-platform", "offscreen"])
    for old in bundled("assets", "prints").iterdir():
        old.unlink()
    boards = [load_board(read_pack(folder)) for folder in bundled("maps").glob("*/")]
    for board in {*boards, *(realm_board.alone for realm_board in boards)}:
        outcomes = {step: artwork_of(board).lay_out_names(step).outcomes for step in LETTERING_STEPS}
        lettering_file(board).write_bytes(msgspec.msgpack.encode(outcomes))
        _save(ground_picture(board), ground_file(board))
        _save(board_picture(board, width=round(artwork_of(board).extent.width() * _ZOOM)), print_file(board))
