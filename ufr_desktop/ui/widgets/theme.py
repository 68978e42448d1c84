"""One look, paper on walnut, whatever the desktop's own colours are."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from ufr_desktop.ui.art import fonts

PAPER = "#efe4cc"
CARD = "#fbf5e6"
INK = "#2b2118"
MUTED = "#695943"
LINE = "#c9b68f"
WALNUT = "#33241a"
BRASS = "#d9ac55"
OXBLOOD = "#8c2a20"
GREEN = "#2b6136"
CREAM = "#f5ead0"  # text on walnut
FADED = "#8f7f69"  # what is disabled
GLOW = "#f4dc9c"  # what is selected or found

_SHEET = """
QLabel[role="title"] {{ font-family: "{display}"; font-size: {title}pt; font-weight: 700; color: {OXBLOOD}; }}
QLabel[role="heading"] {{ font-family: "{display}"; font-weight: 700; }}
QLabel[role="muted"] {{ color: {MUTED}; }}
QLabel[role="warning"] {{ color: {OXBLOOD}; font-weight: 600; }}
QLabel[role="good"] {{ color: {GREEN}; font-weight: 600; }}
QFrame[role="card"] {{ background: {CARD}; border: 1px solid {LINE}; border-radius: 6px; }}
QFrame[role="notice"] {{ background: {CARD}; border: 2px solid {BRASS}; border-radius: 8px; }}
QFrame[role="refusal"] {{ background: {CARD}; border: 2px solid {OXBLOOD}; border-radius: 8px; }}
QFrame[role="alarm"] {{ background: {OXBLOOD}; }}
QFrame[role="bar"] {{ background: {WALNUT}; }}
QFrame[role="bar"] QLabel, QFrame[role="alarm"] QLabel {{ color: {CREAM}; }}
QFrame[role="bar"] QLabel[role="title"], QFrame[role="bar"] QLabel[role="heading"] {{ color: {BRASS}; }}
QFrame[role="bar"] QLabel[role="muted"] {{ color: {LINE}; }}

QPushButton {{
    color: {INK}; padding: 4px 12px; border: 1px solid #a8926a; border-radius: 5px; outline: 0;
    background: qlineargradient(x1:0, y1:0, x2:0, y2:1, stop:0 #fffaee, stop:1 #eadbb8);
}}
QPushButton:hover {{ background: #fffaee; border-color: {MUTED}; }}
QPushButton:pressed, QPushButton:checked {{ background: {GLOW}; border-color: {MUTED}; }}
QPushButton:focus {{ border: 2px solid {OXBLOOD}; padding: 3px 11px; }}
QPushButton[role="primary"] {{
    color: #fff8e8; font-weight: 700; border-color: #5d1a13;
    background: qlineargradient(x1:0, y1:0, x2:0, y2:1, stop:0 #a5392c, stop:1 #7f241b);
}}
QPushButton[role="primary"]:hover {{ background: #ad3f31; }}
QPushButton[role="primary"]:pressed {{ background: #6d1e16; }}
QPushButton[role="primary"]:focus {{ border-color: {BRASS}; }}
QPushButton[role="quiet"] {{ color: {OXBLOOD}; background: transparent; border-color: transparent; }}
QPushButton[role="quiet"]:hover, QPushButton[role="quiet"]:focus {{ border-color: #a8926a; }}
QPushButton[role="choice"] {{ padding: 8px 12px; background: {CARD}; border: 1px solid {LINE}; }}
QPushButton[role="choice"]:hover, QPushButton[role="choice"]:focus {{ border-color: {OXBLOOD}; }}
QPushButton[role="choice"]:checked {{ color: {CREAM}; background: {WALNUT}; border-color: {BRASS}; }}
QPushButton:disabled {{ color: {FADED}; background: #e7dcc3; border-color: {LINE}; }}
QPushButton[role="quiet"]:disabled {{ background: transparent; border-color: transparent; }}
QFrame[role="bar"] QPushButton[role="quiet"] {{ color: {BRASS}; }}
QFrame[role="bar"] QToolButton {{
    color: {CREAM}; background: transparent; border: 1px solid transparent; border-radius: 4px;
    padding: 1px 5px;
}}
QFrame[role="bar"] QToolButton:hover, QFrame[role="bar"] QToolButton:focus {{ background: #55402f; }}
QFrame[role="bar"] QToolButton:checked {{ background: #55402f; border-color: {BRASS}; }}
QFrame[role="bar"] QToolButton:disabled {{ color: {FADED}; }}
QFrame[role="bar"] QToolButton::menu-indicator {{ image: none; }}

QMenuBar {{ background: {WALNUT}; color: {CREAM}; }}
QMenuBar::item {{ background: transparent; padding: 4px 10px; }}
QMenuBar::item:selected {{ background: #55402f; }}
QToolTip {{ color: {INK}; background: {CARD}; border: 1px solid {MUTED}; padding: 4px; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {LINE}; top: -1px; }}
QTabBar::tab {{ color: {MUTED}; padding: 5px 14px; border-bottom: 3px solid transparent; }}
QTabBar::tab:hover {{ color: {INK}; border-color: {LINE}; }}
QTabBar::tab:selected {{ color: {OXBLOOD}; border-color: {OXBLOOD}; }}
QHeaderView::section {{
    color: {MUTED}; background: {PAPER}; padding: 3px 6px; border: 0; border-bottom: 1px solid {LINE};
}}
QSplitter::handle {{ background: {LINE}; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 11px; }}
QScrollBar:horizontal {{ height: 11px; }}
QScrollBar::handle {{ background: #b9a47b; border-radius: 3px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {MUTED}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QSlider::groove:horizontal {{ height: 6px; background: {FADED}; border-radius: 3px; }}
QSlider::sub-page:horizontal {{ background: {BRASS}; border-radius: 3px; }}
QSlider::handle:horizontal {{
    width: 14px; margin: -5px 0; background: {CREAM}; border: 1px solid {MUTED}; border-radius: 8px;
}}
QSlider::handle:horizontal:focus {{ background: {BRASS}; }}
"""

_Role = QPalette.ColorRole
_PALETTE = {
    _Role.Base: "#fffbf1",
    _Role.AlternateBase: "#f6eeda",
    _Role.Button: "#f3e8cf",
    _Role.WindowText: INK,
    _Role.Text: INK,
    _Role.ButtonText: INK,
    _Role.BrightText: CREAM,
    _Role.PlaceholderText: FADED,
    _Role.ToolTipBase: CARD,
    _Role.ToolTipText: INK,
    _Role.Highlight: OXBLOOD,
    _Role.HighlightedText: "#fff8e8",
    _Role.Accent: OXBLOOD,
    _Role.Link: OXBLOOD,
    _Role.LinkVisited: OXBLOOD,
}


def apply_theme(app: QApplication) -> None:
    """Set every colour, so that none is left to a dark desktop. A second call does nothing."""
    if app.property("themed"):
        return
    app.setProperty("themed", True)
    app.styleHints().setColorScheme(Qt.ColorScheme.Light)
    app.setStyle("Fusion")
    palette = QPalette(QColor(PAPER), QColor(PAPER))
    for role, colour in _PALETTE.items():
        palette.setColor(role, QColor(colour))
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(FADED))
    app.setPalette(palette)
    font = fonts.text()
    font.setPointSizeF(max(11.5, app.font().pointSizeF() * 1.15))  # this face runs small
    app.setFont(font)
    app.setStyleSheet(_SHEET.format(**globals(), display=fonts.DISPLAY, title=round(font.pointSizeF() * 1.4)))
