"""A partner's wish, such as "send Wine" or "need 30M", which shows on the other side."""

from functools import partial

from msgspec.structs import replace

from ufr_desktop.assist.crayon.landing import ecu_needed
from ufr_desktop.assist.crayon.orders import Wish
from ufr_desktop.assist.crayon.trips import wanted_from_overseas
from ufr_desktop.core.text import listed
from ufr_desktop.crayon.crossover import landfall
from ufr_desktop.session.seats import SeatId
from ufr_desktop.ui.crayon.prompt import Amount, Choice, Prompt
from ufr_desktop.ui.crayon.prompts.pages import back
from ufr_desktop.ui.crayon.side import RealmSide


def partner_wants(side: RealmSide) -> str:
    """What the other realm's partner has flagged, or ""."""
    controller, other = side.controller, side.realm.other
    partner = controller.orders(SeatId(side.company, other))
    if partner is None or side.covered:
        return ""
    wish = partner.wish
    parts = ([f"send {listed(wish.goods, 'or')}"] if wish.goods else []) + (
        [f"need {wish.ecu}M"] if wish.ecu else []
    )
    if wish.spell:
        parts.append("send a cross-over spell")
    if wish.landing and landfall.is_first(side.view, side.company):
        parts.append(f"I plan to land at {wish.landing}")
        if partner.trip.line:
            parts.append(f"with {ecu_needed(side.view, side.company, partner.trip.line)}M aboard")
    return f"{controller.person(side.company, other)} in {other.label}: {', '.join(parts)}." if parts else ""


def _flag(side: RealmSide, wish: Wish) -> None:
    side.controller.give_orders(side.seat, replace(side.seat_orders, wish=wish))
    side.open(None)


def ask(side: RealmSide) -> None:
    if side.seated and not side.covered:
        side.open(_page)


def _page(side: RealmSide) -> Prompt:
    view, other = side.view, side.realm.other
    wish = side.seat_orders.wish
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
        tuple(good for good in doubled if ticked(good, good in wish.goods)),
        side.form.get("amount", wish.ecu),
        spell,
    )

    choices += [Choice("Withdraw", partial(_flag, side, Wish()), "K", "erase"), back(side)]
    main = Choice("Flag it", partial(_flag, side, replace(wanted, landing=wish.landing)), icon="share")
    return Prompt(
        f"what do you want from {other.label}?", "", choices, main, Amount("ECU needed", 0, 999, wanted.ecu)
    )
