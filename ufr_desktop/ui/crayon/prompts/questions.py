"""The prompt for each question that the rules ask outside a play."""

from collections.abc import Callable, Iterable
from functools import partial

from ufr_desktop.assist.crayon.almanac import never_wanted
from ufr_desktop.assist.crayon.landing import landing_port
from ufr_desktop.boards.model import Post
from ufr_desktop.core.realm import Realm
from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon import actions as do
from ufr_desktop.crayon import referee
from ufr_desktop.crayon.cards.pieces import FOREMEN, SHIPS, TALENTS
from ufr_desktop.crayon.crossover import harbour, landfall
from ufr_desktop.crayon.draws import losses
from ufr_desktop.crayon.sea import seafaring
from ufr_desktop.crayon.state import ECU, Load, Purse, TaskKind
from ufr_desktop.crayon.trains import cargo, ships
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.crayon import acting, landing_plan
from ufr_desktop.ui.crayon.acting import choice
from ufr_desktop.ui.crayon.boards import aiming
from ufr_desktop.ui.crayon.boards.trip_marks import line_marks
from ufr_desktop.ui.crayon.prompt import Amount, Choice, Prompt, numbered
from ufr_desktop.ui.crayon.prompts.keep_track import keep_track
from ufr_desktop.ui.crayon.side import RealmSide


def load_icon(side: RealmSide, load: Load) -> str:
    return side.view.boards[load.home].goods[load.good].symbol


def load_words(side: RealmSide, load: Load) -> str:
    return load.good if load.home is side.realm else f"{load.good} from {load.home.label}"


def foreman_choices(
    side: RealmSide, names: Iterable[str], action: Callable[[str], do.Action]
) -> list[Choice]:
    """One for each race: two foremen of a race are alike."""
    by_race = {FOREMEN[name]: name for name in names}
    return [
        choice(side, f"{name}, {race}\n{TALENTS[race]}", action(name), icon=race)
        for race, name in sorted(by_race.items())
    ]


def _lighting(side: RealmSide, option: Choice, post: Post) -> Choice:
    option.marks = lambda: [marks.Glow(post, colour=side.colour), *aiming.aim(side, post).marks]
    return option


def _port_by_train(side: RealmSide) -> Post | None:
    """The port where the train could meet a ship soonest."""
    route = None if side.view.train.at is None else side.router(fast=True).route(side.board.ports)
    return route.end.post if route else None


def _draft(side: RealmSide) -> Prompt:
    choices = foreman_choices(side, side.view.task.cards, do.KeepForeman)
    if referee.allowed(side.view, do.KeepForeman(None)):
        choices.append(choice(side, "Keep none\nWait for the next deal.", do.KeepForeman(None), "N", "close"))
    return Prompt("choose a foreman", "", numbered(choices), hint="Point at a demand to see where it leads.")


def _foreman(side: RealmSide) -> Prompt:
    present = side.view.company.foreman or ""
    choices = foreman_choices(side, side.view.task.cards, do.KeepForeman)
    choices += foreman_choices(side, [present], lambda _: do.KeepForeman(None))
    return Prompt("which foreman stays?", f"The other is discarded. You employ {present}.", numbered(choices))


def _spare_card(side: RealmSide) -> Prompt:
    def words(card: int) -> str:
        return "\n".join(
            f"{demand.load} to {demand.city}, {demand.payoff}" for demand in side.board.cards[card]
        )

    choices = [
        choice(side, words(card), do.DiscardCard(card), icon="discard") for card in side.view.railway.hand
    ]
    return Prompt("discard one of your four cards", "", numbered(choices))


def _ship_offer(side: RealmSide) -> Prompt:
    view, board = side.view, side.board
    offered = sorted(view.task.cards, key=lambda ship: -SHIPS[ship].speed)

    def terms(ship: str) -> str:
        return f"speed {SHIPS[ship].speed}, {view.money(ships.boarding_price(view.company, ship))} to board"

    refuse = choice(side, "Refuse", do.RefuseShip(), "N", "close")
    if not (view.task.ship and side.realm is Realm.IRON_DRAGON):
        choices = [
            choice(side, f"{ship}\n{terms(ship)}", do.AcceptShip(ship), icon="ship") for ship in offered
        ]
        spell = "Accepting spends one cross-over spell." if view.task.ship else ""
        return Prompt("take a ship?", spell, numbered([*choices, refuse]))
    picked, port = offered[side.form.get("ship", 0) % len(offered)], view.train.at
    assert port is not None
    away = {name: seafaring.steps_to(board, post).get(port) for name, post in board.corners.items()}
    choices = []
    for steps, name in sorted((steps, name) for name, steps in away.items() if steps is not None):
        phases = counted(steps // SHIPS[picked].speed + 1, "phase")
        option = choice(
            side, f"{name} corner\n{steps} steps, {phases}", do.AcceptShip(picked, name), icon="compass"
        )
        course = (port, *(seafaring.course(board, port, board.corners[name]) or ()))
        option.marks = partial(list, [marks.RouteMark(course, side.colour, SHIPS[picked].speed)])
        choices.append(option)
    if len(offered) > 1:
        others = listed(f"{ship} ({terms(ship)})" for ship in offered if ship != picked)
        swap = partial(side.enter, "ship", side.form.get("ship", 0) + 1)
        choices.append(Choice("Another ship", swap, "S", "ship", others))
    text = f"The {picked}: {terms(picked)}. Name a corner to accept it and spend a cross-over spell."
    return Prompt("take this ship?", text, numbered([*choices, refuse]))


def _manifest(side: RealmSide) -> Prompt:
    view, train = side.view, side.view.train
    held, outbound = view.company.purses[ECU[side.realm]], side.realm is Realm.IRON_DRAGON
    least = min(landfall.least_ecu(view, view.me), held) if landfall.is_first(view, view.me) else 0
    ecu, spells = side.form.get("amount", held if outbound else 0), side.form.get("spells", 0)
    loads = list(dict.fromkeys(train.loads))
    picked = side.form.get("load", -1)
    load = loads[picked] if picked >= 0 else None
    choices = []
    for index, carried in enumerate(loads):
        there = cargo.same_good(view, carried.good, carried.home, side.realm.other)
        worth = (
            f"Sells as {there}, at double"
            if carried.home is side.realm
            else "Goes home, at the card's figure"
        )
        useless = carried.home is side.realm and carried.good in never_wanted(view, side.realm)
        tip = f"{'No card there asks for it' if useless else worth}. Loading takes one more turn."
        toggle = partial(side.enter, "load", -1 if index == picked else index)
        choices.append(
            Choice(
                f"{carried.good} (never wanted there)" if useless else load_words(side, carried),
                toggle,
                "QWE"[index],
                load_icon(side, carried),
                tip,
                index == picked,
            )
        )
    if train.spells:
        more = partial(side.enter, "spells", (spells + 1) % (train.spells + 1))
        tip = "A ship back needs a spell on the train there."
        choices.append(
            Choice(f"Cross-over spells: {spells} of {train.spells}", more, "S", "spell", tip, spells > 0)
        )
    text = f"Aboard: {harbour.describe(ecu, spells, load)}."
    if loads:
        text += " A load takes one more turn at each port."
    if outbound:
        text += " A ship back will need a spell of its own."
    main = choice(side, "Load the ship" if load else "Cast off", do.Manifest(ecu, spells, load), icon="ship")
    return Prompt("what does the ship carry?", text, choices, main, Amount("ECU aboard", least, held, ecu))


def _lose_load(side: RealmSide) -> Prompt:
    choices = [
        choice(
            side,
            load_words(side, loss.load) + (" (on the ship)" if loss.from_ship else ""),
            loss,
            icon=load_icon(side, loss.load),
        )
        for loss in losses.choices(side.view, side.view.task)
    ]
    return Prompt("choose a load to lose", f"{side.view.task.why}.", numbered(choices), warning=True)


def _shelter(side: RealmSide) -> Prompt:
    choices = [
        _lighting(side, choice(side, side.board.ports[port], do.Shelter(port), icon="anchor"), port)
        for port in side.view.task.posts
    ]
    return Prompt("where does your ship shelter?", "These ports are equally near.", numbered(choices))


def _sail(side: RealmSide) -> Prompt:
    board, crossing = side.view.board, harbour.crossing_of(side.view)
    assert crossing.at is not None and crossing.corner is not None

    def toward(goal: Post, text: str) -> Choice:
        shown = partial(lambda post: aiming.aim_ship(side, post).marks, goal)
        return Choice(text, partial(acting.sail, side, goal), icon="ship", marks=shown)

    choices = [choice(side, "Stay put", do.Sail(), "N", "anchor")]
    text = f"The {crossing.ship} has speed {SHIPS[crossing.ship].speed}. Click a sea point"
    if crossing.outbound:
        main = toward(board.corners[crossing.corner], f"Sail for the\n{crossing.corner} corner")
        text += "" if side.stage is side else f" in {board.realm.label}"
        return Prompt("sail your cross-over ship", f"{text} to steer your own course.", choices, main)
    away = {
        port: steps
        for port in board.ports
        if (steps := seafaring.steps_to(board, port).get(crossing.at)) is not None
    }
    home = _port_by_train(side)
    ports = sorted(away, key=lambda port: (port != home, away[port]))[:5]
    choices[:0] = [
        toward(port, f"{board.ports[port]}\n{counted(away[port], 'step') if away[port] else 'land here'}")
        for port in ports
    ]
    return Prompt("bring your ship home", f"{text}, or any port to land there.", numbered(choices))


def _destination(side: RealmSide) -> Prompt:
    view, board = side.view, side.board
    first = landfall.is_first(view, view.me)
    lines = landfall.lines(view, view.me) if first else {}
    ferries = landfall.destinations(view, view.me, view.company.purses[Purse.ECU_SHIP])
    ports = [(port, ferry) for ferry in ferries for port in ferry.ports]
    notes = {port: f" {lines[ferry].cost}M" if ferry in lines else "" for port, ferry in ports}
    if first:
        ports.sort(key=lambda landing: lines[landing[1]].cost if landing[1] in lines else 99)
    elif view.train.at is not None:
        routes = {port: side.router().route([port]) for port, _ in ports}
        ports.sort(key=lambda landing: len(route.halts) if (route := routes[landing[0]]) else 999)
        notes = {
            port: f", {counted(len(route.halts) - 1, 'step')}" if route else ""
            for port, route in routes.items()
        }
    choices = [
        _lighting(side, choice(side, board.ports[port] + notes[port], do.DeclarePort(port)), port)
        for port, _ in ports
    ]
    text = "Each price is the line you must then build." if first else "Your train must meet it there."
    prompt = Prompt("where will the ship land?", text, numbered(choices))
    planned, line = landing_plan.planned(side)
    if first and planned and planned in ferries:
        port = landing_port(planned, line)
        prompt.main = choice(
            side, f"Land at {board.ports[port]},\nas planned", do.DeclarePort(port), icon="ferry"
        )
        prompt.marks = line_marks(side, line, 0)
    elif first and planned:
        prompt.text = f"The ship cannot land at {planned.name}, as you had planned. {text}"
    return prompt


def _corner(side: RealmSide) -> Prompt:
    board, choices, home = side.board, [], _port_by_train(side)
    for name, post in board.corners.items():
        steps = seafaring.steps_to(board, post)
        near = sorted((port for port in board.ports if port in steps), key=steps.__getitem__)[:2]
        ports = ", ".join(f"{board.ports[port]} {steps[port]}" for port in near)
        ports += (
            f"\n{board.ports[home]}, by your train, {steps[home]}"
            if home is not None and home in steps
            else ""
        )
        option = choice(side, f"{name} corner\n{ports}", do.DeclareCorner(name), icon="compass")
        choices.append(_lighting(side, option, post))
    return Prompt(
        "at which corner does the ship appear?", "With the steps to its nearest ports.", numbered(choices)
    )


def _waiting(side: RealmSide) -> Prompt:
    crossing = harbour.crossing_of(side.view)
    assert crossing.destination is not None

    wait = partial(acting.order_ship, side, do.KeepWaiting(), wait=True)
    text = f"It lies at {side.board.ports[crossing.destination]} and costs {side.realm.money(1)} a turn."
    main = Choice("Keep it\nwaiting", wait, icon="anchor", tip="You will not be asked again. See More.")
    return Prompt(
        "your ship is waiting", text, [choice(side, "Dismiss it", do.DismissShip(), "D", "close")], main
    )


QUESTIONS: dict[TaskKind, Callable[[RealmSide], Prompt]] = {
    TaskKind.DRAFT: _draft,
    TaskKind.FOREMAN: _foreman,
    TaskKind.SPARE_CARD: _spare_card,
    TaskKind.SHIP_OFFER: _ship_offer,
    TaskKind.MANIFEST: _manifest,
    TaskKind.LOSE_LOAD: _lose_load,
    TaskKind.SHELTER: _shelter,
    TaskKind.SAIL: _sail,
    TaskKind.DESTINATION: _destination,
    TaskKind.CORNER: _corner,
    TaskKind.WAITING: _waiting,
    TaskKind.KEEP_TRACK: keep_track,
}
