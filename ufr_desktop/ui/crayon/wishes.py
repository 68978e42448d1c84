"""A partner's wish, such as "send Wine" or "need 30M", which shows on the other side."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import listed
from ufr_desktop.crayon import landfall
from ufr_desktop.play.trips import wanted_from_overseas
from ufr_desktop.ui.controller import Controller
from ufr_desktop.ui.crayon.pages import back
from ufr_desktop.ui.crayon.prompt import Amount, Choice, Prompt
from ufr_desktop.ui.crayon.side import RealmSide


class Wish(Struct, frozen=True):
    """Saves hold it as a note."""

    goods: tuple[str, ...] = ()  # as the sending realm names them
    ecu: int = 0
    spell: bool = False
    landing: str = ""  # the ferry planned for a first landfall


def wish_of(controller: Controller, company: int, realm: Realm) -> Wish:
    return controller.note(f"wish/{company}/{realm}", Wish) or Wish()


def partner_wants(side: RealmSide) -> str:
    """What the other realm's partner has flagged, or ""."""
    controller, other = side.controller, side.realm.other
    if not side.view.options.cross_over:
        return ""
    wish = wish_of(controller, side.company, other)
    parts = [f"send {listed(wish.goods, 'or')}"] * bool(wish.goods) + [f"need {wish.ecu}M"] * bool(wish.ecu)
    parts += ["send a cross-over spell"] * wish.spell
    if wish.landing and landfall.is_first(side.view, side.company):
        parts.append(f"I plan to land at {wish.landing}")
    return f"{controller.person(side.company, other)} in {other.label}: {', '.join(parts)}." * bool(parts)


def plan_landing(side: RealmSide, ferry: str) -> None:
    """The same ferry again takes the plan back."""
    wish = wish_of(side.controller, side.company, side.realm)
    _flag(side, replace(wish, landing="" if wish.landing == ferry else ferry))


def _flag(side: RealmSide, wish: Wish) -> None:
    side.controller.set_note(f"wish/{side.company}/{side.realm}", wish)
    side.open(None)


def page(side: RealmSide) -> Prompt:
    controller, view, other = side.controller, side.view, side.realm.other
    wish = wish_of(controller, side.company, side.realm)
    doubled = wanted_from_overseas(view, side.company, side.realm)

    def ticked(field: str, was: bool) -> bool:
        return bool(side.form.get(field, was))

    choices = []
    for key, (good, pays) in zip("QWERTYUIO", doubled.items(), strict=False):
        down, text = ticked(good, good in wish.goods), f"Send {good}: pays {side.realm.money(pays)}"
        choices.append(
            Choice(
                text,
                partial(side.enter, good, not down),
                key,
                view.boards[other].goods[good].symbol,
                down=down,
            )
        )
    spell = ticked("spell", wish.spell)
    choices.append(
        Choice("Send a cross-over spell", partial(side.enter, "spell", not spell), "S", "spell", down=spell)
    )
    wanted = Wish(
        tuple(it for it in doubled if ticked(it, it in wish.goods)), side.form.get("amount", wish.ecu), spell
    )

    choices += [Choice("Withdraw", partial(_flag, side, Wish()), "K", "erase"), back(side)]
    main = Choice("Flag it", partial(_flag, side, replace(wanted, landing=wish.landing)), icon="share")
    return Prompt(
        f"what do you want from {other.label}?", "", choices, main, Amount("ECU needed", 0, 999, wanted.ecu)
    )
