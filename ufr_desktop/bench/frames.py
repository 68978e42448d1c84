"""How smooth the boards are in a late six-company game, and how much memory a long evening takes."""

import math
import multiprocessing
import os
import statistics
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import psutil
from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QGraphicsView, QWidget

from ufr_desktop.bench import marathon
from ufr_desktop.bench.flat_board import flat_scene
from ufr_desktop.bench.measuring import Figure, milliseconds, processor_clock
from ufr_desktop.core.percentile import percentile
from ufr_desktop.core.realm import Realm
from ufr_desktop.games import launch
from ufr_desktop.ui.board.camera import ZOOM_STEP
from ufr_desktop.ui.board.scene import BoardScene
from ufr_desktop.ui.board.view import BoardView
from ufr_desktop.ui.crayon.boards.scenery import Scenery
from ufr_desktop.ui.crayon.desks import Desks
from ufr_desktop.ui.crayon.screen import CrayonScreen
from ufr_desktop.ui.crayon.side import RealmSide
from ufr_desktop.ui.crayon.trip_editor import CrayonController
from ufr_desktop.ui.game_controller import GameController
from ufr_desktop.ui.preferences import Preferences

SCREEN = QSize(1920, 1080)
_FRAMES_A_ROUND = 15  # of each board, while watching
_EARLY_FRAMES_A_ROUND = 60  # so that round 10 comes after ten seconds of zooming


def figures(game: Path | None = None) -> dict[str, Figure]:
    """Of `game`, a finished crayon game, or by default of `marathon.finished_game`."""
    game = game or marathon.finished_game()
    found: dict[str, Figure] = {}
    for measure in (_speed, _memory):  # each in a new process, with cold caches and memory of its own
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), start_qt) as pool:
            found |= pool.submit(measure, game).result()
    return found


def start_qt() -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"  # software rendering, and no display needed
    QApplication([])


def _open(scene: BoardScene, size: QSize) -> BoardView:
    view = BoardView(scene)
    view.resize(size)
    view.show()
    QApplication.processEvents()
    return view


def tour(view: BoardView) -> Iterator[Callable[[], None] | None]:
    """A restless player's moves, one to a frame: at each major city, pinch in, drag, and wheel out.

    None is a pause, long enough for every tile in view to be drawn.
    """
    board = view.board_scene.board
    for number, city in enumerate(board.majors or board.cities.values()):
        for _ in range(10 + 5 * (number % 4)):
            yield partial(view.zoom_by, 1.08, QPointF(view.post_point(city.centre)), glide=False)
        yield None
        for frame in range(50):
            way = number + frame / 12
            yield partial(view.pan_by, QPointF(math.cos(way), math.sin(way)) * 24)
        while not view.fitted:
            yield partial(view.zoom_by, ZOOM_STEP**-0.5, glide=False)


def _frame(view: BoardView, move: Callable[[], None]) -> None:
    """The longest that input waits for its picture: a slice of the missing tiles, the move and the paint."""
    view.draw_slice()
    move()
    view.viewport().repaint()


def _flat_view(scene: BoardScene, size: QSize) -> QGraphicsView:
    view, flat = QGraphicsView(), flat_scene(scene.board, scene.track)
    flat.setParent(view)
    view.setScene(flat)
    view.setRenderHint(QPainter.RenderHint.Antialiasing)
    view.resize(size)
    view.show()
    QApplication.processEvents()
    view.fitInView(flat.sceneRect(), Qt.AspectRatioMode.KeepAspectRatio)
    return view


def _flat_frame(view: QGraphicsView, factor: float) -> None:
    view.scale(factor, factor)
    view.viewport().repaint()


def tour_frame(scene: BoardScene) -> float:
    """The 95th percentile of the tour's frames, as in `frame`."""
    view = _open(scene, SCREEN)
    view.finish()
    times = []
    for move in tour(view):
        if move:
            times.append(milliseconds(partial(_frame, view, move)))
        else:
            view.finish()
    view.close()
    return percentile(times, 95)


def board_figures(make_scene: Callable[[], BoardScene]) -> dict[str, Figure]:
    """The baseline is timed in the tour's pauses, so that both meet the same load on the machine."""
    began = processor_clock()
    view = _open(make_scene(), SCREEN)
    first_paint = (processor_clock() - began) * 1000
    while view.tiles.busy:
        view.draw_slice()
    whole = (processor_clock() - began) * 1000
    plain = _flat_view(view.board_scene, SCREEN)
    frames, pauses, flat_frames = [], [], []
    for move in tour(view):
        if move:
            frames.append(milliseconds(partial(_frame, view, move)))
        else:
            pauses.append(milliseconds(view.finish))
            for factor in (0.98, 1 / 0.98) * 2:
                flat_frames.append(milliseconds(partial(_flat_frame, plain, factor)))
    view.close()
    plain.close()
    slow, flat = percentile(frames, 95), statistics.median(flat_frames)
    about = f"95th percentile of {len(frames)} pan and zoom frames, {len(view.board_scene.track):,} sections"
    return {
        "frame": Figure(slow, flat, "ms", f"{about}, cold tiles included; and a flat-pen zoom frame"),
        "sharpen": Figure(
            statistics.median(pauses), flat, "ms", "all the slices that sharpen a zoom, and a flat-pen frame"
        ),
        "first_paint": Figure(
            first_paint, whole, "ms", "opening a board: its first paint, and its last tile"
        ),
    }


def _controller(game: Path) -> CrayonController:
    return GameController(launch.look_at(game).connection, Preferences(stored=False))


def _speed(game: Path) -> dict[str, Figure]:
    """Of the Iron Dragon board, the larger one, as the table shows it at the end of the game."""
    controller = _controller(game)

    def scene() -> BoardScene:
        side = RealmSide(controller, Desks(controller, controller), Realm.IRON_DRAGON, controller)
        Scenery(side).show_position()
        return side.scene

    return board_figures(scene)


def _endless_tour(view: BoardView) -> Iterator[Callable[[], None] | None]:
    while True:
        yield from tour(view)


def _memory(game: Path) -> dict[str, Figure]:
    """The real table, with each realm on a screen of its own, replays the game round by round."""
    controller = _controller(game)
    rounds = {int(event.round): step for step, event in controller.all_events()}
    controller.replay(0)
    game_screen = CrayonScreen(controller)
    screens = [QWidget() for _ in game_screen.sides]
    for screen, side in zip(screens, game_screen.sides, strict=True):
        half = game_screen.half(side.key, Qt.Edge.RightEdge)
        half.setParent(screen)
        half.resize(SCREEN)
        screen.resize(SCREEN)
        screen.show()
    tours = [(view, _endless_tour(view)) for screen in screens for view in screen.findChildren(BoardView)]
    resident = {}
    for number, step in rounds.items():
        controller.replay(step)
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for view, moves in tours:
            for _ in range(_EARLY_FRAMES_A_ROUND if number <= 10 else _FRAMES_A_ROUND):
                _frame(view, next(moves) or view.finish)
        resident[number] = psutil.Process().memory_info().rss / 2**20
    controller.close()
    early = resident[max(number for number in resident if number <= 10)]
    about = f"resident after {max(rounds)} rounds of constant zooming on two screens, and after round 10"
    return {"memory": Figure(resident[max(rounds)], early, "MB", about)}
