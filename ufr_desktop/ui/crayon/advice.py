"""The advisor's suggestions, as a page."""

from ufr_desktop.ui.crayon.side import RealmSide


def ask(side: RealmSide) -> None:
    raise NotImplementedError
