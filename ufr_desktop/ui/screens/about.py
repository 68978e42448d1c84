"""The version and the credits."""

import PySide6
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from ufr_desktop import __version__
from ufr_desktop.core.resources import bundled
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.widgets.basic import Dialog, Label, button, column, row

_GAMES = f"""\
An unofficial fan program, free under the MIT licence. If you enjoy it, buy the printed games.

- **Iron Dragon** is by Darwin Bromley and Tom Wham, and **EuroRails** by Darwin Bromley and others.
  Mayfair Games published both. The maps and decks here are this program's own.
- **Ultimate Fantasy Rails** is a fan variant that joins the two.
- **18DE** is by Scott Petersen, after 1817 by Craig Bartell and Tim Flowers.

It uses Qt and PySide {PySide6.__version__} (LGPL 3), msgspec, networkx, shapely and SQLite.

"""


class About(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__("About Ultimate Fantasy Rails", parent)
        badge = Label()
        badge.setPixmap(icons.application().pixmap(72))
        self.version = Label(f"Version {__version__}", "muted")
        self.credits = QTextBrowser(openExternalLinks=True)
        self.credits.setAccessibleName("Credits")
        features = QTextDocument.MarkdownFeature
        self.credits.document().setDocumentMargin(12)
        self.credits.document().setMarkdown(
            _GAMES + "##" + bundled("assets", "CREDITS.md").read_text(encoding="utf-8"),
            features.MarkdownDialectGitHub | features.MarkdownNoHTML,
        )
        self.credits.moveCursor(QTextCursor.MoveOperation.Start)
        name = column(None, Label("Ultimate Fantasy Rails", "title"), self.version, None, spacing=0)
        self.fill(
            row(badge, name, None, spacing=14),
            self.credits,
            row(None, button("Close", self.close)),
            size=(680, 560),
            stretch=self.credits,
        )
