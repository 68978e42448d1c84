"""A company's two plays at the same time (UFR-51 to UFR-53). Each is a strand, with an agenda of its own."""

from ufr_desktop.core.errors import Refusal
from ufr_desktop.core.realm import Realm
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon.state import PublicState, Task, TaskKind
from ufr_desktop.crayon.stuck.stranding import plight
from ufr_desktop.crayon.view import View


def applies(view: View, company: int) -> bool:
    """UFR-51, UFR-53: whether the turn that is beginning runs side by side."""
    owner = view.table.companies[company]
    if not view.options.side_by_side or len(owner.railways) < 2 or owner.crossing:
        return False
    return not (view.options.restart and plight(view, company, Realm.IRON_DRAGON))


def questions(table: PublicState) -> tuple[Task, ...]:
    """Those that can be answered now, Iron Dragon's first."""
    if table.beside is None:
        return table.agenda[:1]
    first, second = (table.facing(realm).agenda[0] for realm in Realm)
    return (first,) if _ship_hired(table) else (first, second)


def guard(view: View, action: do.Action) -> None:
    """Refuse what must wait for the company's other play."""
    beside, play = view.table.beside, view.table.play
    if beside and view.realm is Realm.EURORAILS and _ship_hired(view.table):
        raise Refusal("UFR-51", "With a cross-over ship hired, the Iron Dragon play is finished first.")
    if isinstance(action, do.Resign | do.EndGame) and beside and beside.agenda[0].kind is not TaskKind.PLAY:
        raise Refusal("UFR-53", f"A question in {beside.realm.label} must be answered first.")
    unbegun = beside and beside.play and not beside.play.begun
    if isinstance(action, do.Restart) and view.options.restart and play and play.alongside and not unbegun:
        raise Refusal("UFR-53", "A restart is open only until either of the company's plays has begun.")


def _ship_hired(table: PublicState) -> bool:
    return table.companies[table.agenda[-1].company].crossing is not None
