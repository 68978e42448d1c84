"""What the bank holds: loans with their interest, trains with their phases, and tiles."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from ufr_desktop.core.text import listed
from ufr_desktop.de18 import trains
from ufr_desktop.de18.components import COLOURS, LOANS, MINES, PHASES
from ufr_desktop.de18.map import lays
from ufr_desktop.de18.map.tiles import TILES
from ufr_desktop.de18.market import loans
from ufr_desktop.ui.art.colours import pen
from ufr_desktop.ui.de18.finances.drawing import LEFT, RIGHT, FinanceDrawing
from ufr_desktop.ui.de18.inks import TILE
from ufr_desktop.ui.de18.map.faces import tile_face
from ufr_desktop.ui.de18.map.tile_art import paint_tile
from ufr_desktop.ui.de18.turn import Turn
from ufr_desktop.ui.de18.words import pieces_left
from ufr_desktop.ui.widgets import theme

_RATES = [loans.rate_for(count) for count in range(1, LOANS + 1)]  # once each loan has been taken
_TRAIN_ROWS = ("Price", "Left", "Limit", "Sizes", "Rusts", "Obsoletes")
_TILE_BOX = (2.9, 3.3)  # ems


class LoanTrack(FinanceDrawing):
    """A pip for each loan, filled once it is taken, under the rate that it brings (DE-37)."""

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn, "Loans and interest")

    def wanted_height(self) -> float:
        return 3.1 * self.em

    def facts(self) -> object:
        return self.state.rate, self.state.loans_left, loans.next_rate(self.state), self.state.round

    def draw(self, painter: QPainter) -> None:
        state, em, rates = self.state, self.em, sorted(set(_RATES))
        top, coming = QRectF(0, 0, self.width(), em), loans.next_rate(state)
        now = f"Interest ${state.rate} a loan now, ${coming} next round" if state.round.kind == "OR" else ""
        self.text(painter, top, now or f"Interest ${coming} a loan next round", LEFT, bold=True)
        self.text(painter, top, f"{state.loans_left} of {LOANS} loans left", RIGHT, theme.MUTED)
        width = (self.width() - 1) / len(rates)
        for place, rate in enumerate(rates):
            box = QRectF(0.5 + place * width, 1.2 * em, width, 1.8 * em)
            painter.setPen(pen(theme.LINE, 1))
            painter.setBrush(QColor(theme.GLOW if rate == coming else theme.CARD))
            painter.drawRect(box)
            self.text(painter, box.adjusted(0, 0, 0, -0.7 * em), f"${rate}", bold=rate == coming, size=0.85)
            pips = [number for number, other in enumerate(_RATES) if other == rate]
            self.tips.append((box, f"${rate} a loan with up to {pips[-1] + 1} loans taken"))
            gap = min(width / (len(pips) + 0.7), 0.5 * em)
            for at, number in enumerate(pips):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.OXBLOOD if number < LOANS - state.loans_left else theme.LINE))
                middle = QPointF(
                    box.center().x() + (at - (len(pips) - 1) / 2) * gap, box.bottom() - 0.42 * em
                )
                painter.drawEllipse(middle, 0.4 * gap, 0.4 * gap)


class TrainTable(FinanceDrawing):
    """A card for each train and its phase, in the colour of that phase's newest tiles (DE-60)."""

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn, "Trains and phases")

    def wanted_height(self) -> float:
        return (2.6 + 0.92 * len(_TRAIN_ROWS)) * self.em

    def facts(self) -> object:
        return self.state.trains_issued, self.state.pool

    def draw(self, painter: QPainter) -> None:
        state, em = self.state, self.em
        left, line = min(3.6 * em, self.width() / 6), 0.92 * em
        width = (self.width() - left) / len(PHASES)
        for number, name in enumerate(_TRAIN_ROWS):
            self.text(
                painter, QRectF(0, 1.3 * em + number * line, left, line), name, LEFT, theme.MUTED, size=0.85
            )
        for place, (kind, phase) in enumerate(PHASES.items()):
            box = QRectF(left + place * width + 1, 1, width - 3, 1.3 * em + len(_TRAIN_ROWS) * line)
            count, current = trains.left_in_bank(state, kind), kind == state.phase
            painter.setOpacity(0.45 if count == 0 and not current else 1)
            painter.fillRect(box, QColor(theme.CARD))
            head = QRectF(box.x(), box.y(), box.width(), 1.2 * em)
            painter.fillRect(head, QColor(TILE[COLOURS[phase.colour]]))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(pen(theme.OXBLOOD, 2) if current else pen(theme.LINE, 1))
            painter.drawRoundedRect(box, 2, 2)
            self.text(painter, head, kind, bold=True, size=1.1)
            sizes = "/".join(map(str, phase.sizes))
            figures = (
                f"${phase.price}",
                "∞" if count is None else str(count),
                str(phase.train_limit),
                sizes,
                phase.rusts,
                trains.made_obsolete_by(kind),
            )
            for number, figure in enumerate(figures):
                cell = QRectF(box.x(), 1.3 * em + number * line, box.width(), line)
                self.text(painter, cell, figure, bold=number == 1, size=0.9)
            about = f"Phase {kind}: tiles up to {COLOURS[phase.colour]}, new companies of {sizes} shares"
            if phase.rusts:
                about += f"\n{phase.rusts}-trains rust at its start"
            if obsolete := trains.made_obsolete_by(kind):
                about += f"\n{obsolete}-trains become obsolete at its start: each runs once more"
            self.tips.append((box, about))
        painter.setOpacity(1)
        note = f"Next to be sold or exported: {trains.named(trains.next_train(state))}."
        if state.pool:
            note += f" In the pool: {listed(map(trains.type_of, sorted(state.pool)))}."
        self.text(
            painter, QRectF(0, self.height() - 1.1 * em, self.width(), em), note, LEFT, theme.MUTED, size=0.9
        )


class PieceSupply(FinanceDrawing):
    """The mines and bridges that can still be placed, and who has them (DE-6, DE-8)."""

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn, "Mines and bridges")

    def wanted_height(self) -> float:
        return self.em

    def facts(self) -> str:
        state = self.state
        owners = dict.fromkeys(state.privates.unsold, "unsold")
        owners |= {private: player.name for player in state.players for private in player.privates}
        owners |= {
            private: company.id for company in state.companies.values() for private in company.privates
        }
        owned: dict[str, list[str]] = {}
        for private in filter(owners.__contains__, (*MINES, "UBC")):
            owned.setdefault(owners[private], []).append(private)
        left = (f"{pieces_left(state, *privates)} ({owner})" for owner, privates in owned.items())
        return " · ".join(left) or "No mine or bridge is left."

    def draw(self, painter: QPainter) -> None:
        self.text(painter, QRectF(self.rect()), self.facts(), LEFT, size=0.9)
        self.tips.append((QRectF(self.rect()), self.facts()))


class TileSupply(FinanceDrawing):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn, "Tile supply")

    def facts(self) -> object:
        return self.state.era.colour, [lays.in_supply(self.state, tile) for tile in TILES]

    def _across(self, width: int) -> int:
        return max(1, int(width / (_TILE_BOX[0] * self.em)))

    def wanted_height(self) -> float:
        return -(-len(TILES) // self._across(self.width())) * _TILE_BOX[1] * self.em

    def draw(self, painter: QPainter) -> None:
        em, across = self.em, self._across(self.width())
        width, height = self.width() / across, _TILE_BOX[1] * em
        for place, (name, tile) in enumerate(TILES.items()):
            box = QRectF(place % across * width, place // across * height, width, height)
            count = lays.in_supply(self.state, name)
            usable = count != 0 and COLOURS.index(tile.colour) <= self.state.era.colour
            picture = _tile_picture(name, round(1.35 * em), self.devicePixelRatioF())
            painter.drawImage(
                QPointF(round(box.center().x() - 1.35 * em), round(box.y() - 0.15 * em)), picture
            )
            caption = name if count is None else f"{name} ×{count}"
            under = box.adjusted(-em, 2.3 * em, em, 0)
            self.text(
                painter, under, caption, ink=theme.INK if usable else theme.FADED, bold=usable, size=0.8
            )
            left = "unlimited" if count is None else f"{count} of {tile.count} left"
            about = f"Tile {name}: {left}"
            if tile.next:
                about += f"\nNext: {', '.join(tile.next)}"
            self.tips.append((box, about))


@lru_cache(maxsize=2 * len(TILES))
def _tile_picture(tile: str, radius: int, ratio: float) -> QImage:
    picture = QImage(QSize(2 * radius, 2 * radius) * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_tile(painter, tile_face(tile), QPointF(radius, radius), radius - 1)
    return picture
