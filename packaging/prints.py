"""Makes `assets/prints` anew. Run it after a change to a bundled board or to how boards are drawn."""

from PySide6.QtWidgets import QApplication

from ufr_desktop.boards.packs.pack import load_board, read_pack
from ufr_desktop.core.resources import bundled
from ufr_desktop.ui.board.picture import board_picture
from ufr_desktop.ui.board.printing.artwork import artwork_of
from ufr_desktop.ui.board.stand_in import print_file

_ZOOM = 12  # about that of a whole board in a window
_QUALITY = 85

if __name__ == "__main__":
    app = QApplication(["prints", "-platform", "offscreen"])
    for old in bundled("assets", "prints").glob("*.jpg"):
        old.unlink()
    boards = [load_board(read_pack(folder)) for folder in bundled("maps").glob("*/")]
    for board in {*boards, *(realm_board.alone for realm_board in boards)}:
        picture = board_picture(board, width=round(artwork_of(board).extent.width() * _ZOOM))
        if not picture.save(str(print_file(board)), quality=_QUALITY):
            raise SystemExit(f"{print_file(board)} cannot be written.")
