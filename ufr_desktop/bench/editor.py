"""How the board editor keeps up: with a brush, while it checks, and on a board ten times the usual size."""

import math
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from ufr_desktop.bench import frames
from ufr_desktop.bench.measuring import Figure, milliseconds, scratch_home, thread_clock
from ufr_desktop.boards.model import Demand, Good, Terrain
from ufr_desktop.boards.packs.grid import GridSpot
from ufr_desktop.boards.packs.pack import find_pack, load_board, write_pack
from ufr_desktop.core.percentile import percentile
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.editing import brushes, ground_edits
from ufr_desktop.mapmaking.editing.design import Design, DesignCity
from ufr_desktop.mapmaking.editing.review import review
from ufr_desktop.mapmaking.editing.sheet_edits import blank_design
from ufr_desktop.ui.board.scene import BoardScene
from ufr_desktop.ui.editor.launching import open_editor
from ufr_desktop.ui.editor.window import EditorWindow

_LARGE = (250, 214)  # ten times the points of Iron Dragon
_TOOLS = {
    "Mountain": 0.3,
    "Sea": 0.45,
    "Land": 0.45,
    "Forest": 0.6,
    "River": 0.7,
}  # and how far down the view
_MOVES = 60  # of the pointer, in a stroke
_STEP = 12  # pixels a move


class _Timings(NamedTuple):
    """In milliseconds of the window's own thread."""

    move: float  # the 95th percentile
    release: float  # the slowest
    pause: float  # the longest turn of the event loop, from a stroke's end until it is checked and printed
    points: int


def figures() -> dict[str, Figure]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), frames.start_qt) as pool:
        return pool.submit(_figures).result()


def _figures() -> dict[str, Figure]:
    pack = find_pack(Realm.IRON_DRAGON.value)
    frame = frames.tour_frame(BoardScene(load_board(pack)))
    with scratch_home() as home:
        write_pack(pack, home / "usual")
        usual = timings(home / "usual")
        large = timings(home / "large", large_design(*_LARGE))
    check = milliseconds(partial(review, pack.files), best_of=2)
    game, bigger = (
        "and of the game's pan and zoom frames",
        f"{large.points:,} points, and with {usual.points:,}",
    )
    return {
        "stroke": Figure(
            usual.move, frame, "ms", f"95th percentile of a brush's moves, each painted; {game}"
        ),
        "stroke_end": Figure(
            usual.release, frame, "ms", "the slowest end of a stroke, painted; and that frame"
        ),
        "editor_pause": Figure(
            usual.pause,
            check,
            "ms",
            "the window's longest pause while it saves, checks and prints; and a check",
        ),
        "stroke_10x": Figure(large.move, usual.move, "ms", f"`stroke` with {bigger}"),
        "stroke_end_10x": Figure(large.release, usual.release, "ms", f"`stroke_end` with {bigger}"),
        "editor_pause_10x": Figure(large.pause, usual.pause, "ms", f"`editor_pause` with {bigger}"),
    }


def large_design(columns: int, rows: int) -> Design:
    """An island with a wavy coast, rough ground, and a city and a card to every 60 mileposts."""
    design = blank_design("Large", Realm.IRON_DRAGON, columns, rows)
    _, _, right, bottom = design.frame
    turns = (step * math.tau / 400 for step in range(400))
    reaches = ((turn, 0.44 + 0.04 * math.sin(9 * turn)) for turn in turns)
    coast = [
        (right * (0.5 + far * math.cos(turn)), bottom * (0.5 + far * math.sin(turn))) for turn, far in reaches
    ]
    land = brushes.inside_outline(design, coast, False)
    design = ground_edits.paint_land(design, land)
    for kind in (Terrain.FOREST, Terrain.MOUNTAIN):
        design = ground_edits.paint_terrain(design, brushes.sprinkled(land, 0.28, kind), kind)
    goods = {name: Good(name, 3, name) for name in (f"good {number}" for number in range(30))}
    loads = list(goods)

    def roomy(spot: GridSpot) -> bool:
        return not (spot.row % 8 or spot.column % 8) and all(map(design.is_land, spot.around()))

    cities = {
        f"City {number}": DesignCity(
            spot, Terrain.SMALL_CITY if number % 7 else Terrain.MAJOR_CITY, (loads[number % len(loads)],)
        )
        for number, spot in enumerate(filter(roomy, land))
    }
    cards = {
        number + 1: tuple(Demand(loads[(number + place) % len(loads)], city, 20) for place in (1, 2, 3))
        for number, city in enumerate(cities)
    }
    return replace(design, goods=goods, cities=cities, cards=cards)


def timings(folder: Path, blank: Design | None = None) -> _Timings:
    window = open_editor(folder, blank)
    window.resize(frames.SCREEN)
    _settle(window)
    window.options.brush_size.setValue(3)
    moves, releases, pauses = [], [], []
    for tool, down in _TOOLS.items():
        window.toolbox.tools[tool].trigger()
        size = window.view.viewport().size()
        left, middle = size.width() * 0.15, size.height() * down
        path = [QPointF(left + step * _STEP, middle + 50 * math.sin(step / 6)) for step in range(_MOVES)]
        _pointer(window, QEvent.Type.MouseButtonPress, path[0])
        moves += [_pointer(window, QEvent.Type.MouseMove, at) for at in path[1:]]
        releases.append(_pointer(window, QEvent.Type.MouseButtonRelease, path[-1]))
        if window.bench.history.to_undo != tool:
            raise RuntimeError(f"The {tool} stroke changed nothing.")
        pauses.append(_settle(window))
    points = len(window.bench.board.posts)
    window.close()
    return _Timings(percentile(moves, 95), max(releases), max(pauses), points)


def _pointer(window: EditorWindow, kind: QEvent.Type, at: QPointF) -> float:
    """From the event until its picture is painted."""
    left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
    button = none if kind == QEvent.Type.MouseMove else left
    held = none if kind == QEvent.Type.MouseButtonRelease else left
    viewport = window.view.viewport()

    def send() -> None:
        QApplication.sendEvent(
            viewport, QMouseEvent(kind, at, at, button, held, Qt.KeyboardModifier.NoModifier)
        )
        viewport.repaint()

    return milliseconds(send, clock=thread_clock)


def _settle(window: EditorWindow) -> float:
    """Runs the window until all is saved, checked and printed. Returns its longest turn."""
    bench, longest = window.bench, 0.0
    while bench.unsaved or bench.checking or window.view.printing or not window.view.tiles.sharp:
        longest = max(longest, milliseconds(QApplication.processEvents, clock=thread_clock))
        if bench.trouble:
            raise RuntimeError(bench.trouble)
        time.sleep(0.002)
    return longest
