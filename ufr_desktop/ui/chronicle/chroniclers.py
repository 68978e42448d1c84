"""Each game's chronicler, by the game's name. Only the one being played is imported."""

from ufr_desktop.ui.chronicle.plays import Chronicler


def chronicler_of(game: str) -> Chronicler:
    if game == "crayon":
        from ufr_desktop.ui.chronicle.crayon import CrayonChronicler

        return CrayonChronicler()
    if game == "18de":
        from ufr_desktop.ui.chronicle.de18 import De18Chronicler

        return De18Chronicler()
    return Chronicler()
