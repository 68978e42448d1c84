"""Scenes that no widget owns. Left to the collector, one could be destroyed on another thread."""

import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import shiboken6
from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QGraphicsScene

Scene = TypeVar("Scene", bound=QGraphicsScene)


@contextmanager
def for_now(scene: Scene) -> Iterator[Scene]:
    try:
        yield scene
    finally:
        shiboken6.delete(scene)


def lent_to(holder: object, scene: Scene) -> Scene:
    """It goes after its holder, on the interface's thread."""
    scene.setParent(QCoreApplication.instance())
    weakref.finalize(holder, scene.deleteLater).atexit = False
    return scene
