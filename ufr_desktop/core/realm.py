"""The two boards of the crayon game."""

from enum import StrEnum


class Realm(StrEnum):
    IRON_DRAGON = "iron-dragon"
    EURORAILS = "eurorails"

    @property
    def label(self) -> str:
        return "Iron Dragon" if self is Realm.IRON_DRAGON else "EuroRails"

    @property
    def other(self) -> "Realm":
        return Realm.EURORAILS if self is Realm.IRON_DRAGON else Realm.IRON_DRAGON

    def money(self, amount: int) -> str:
        return f"{amount} GP" if self is Realm.IRON_DRAGON else f"{amount}M"
