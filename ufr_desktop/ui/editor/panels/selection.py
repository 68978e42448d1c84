"""The thing that is selected on the map: its name and its settings."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit, QWidget

from ufr_desktop.boards.model import Caption
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.problems import NameLookup
from ufr_desktop.boards.packs.schema import SIZES
from ufr_desktop.core.realm import Realm
from ufr_desktop.mapmaking.editing import card_edits, place_edits
from ufr_desktop.mapmaking.editing.design import Design, DesignCity, DesignFerry, Thing, ThingKind
from ufr_desktop.mapmaking.editing.names import tidied
from ufr_desktop.ui.art import icons
from ufr_desktop.ui.editor.controls import NameBox, NumberBox, TickList, form, pick_box, tick_box
from ufr_desktop.ui.editor.panels.goods import likely_icon
from ufr_desktop.ui.editor.workbench import Workbench
from ufr_desktop.ui.widgets.basic import Label, button, clear, column, describe, panel, row

_LETTERING = {"region": "A region", "country": "A country", "sea": "A sea", "range": "A range or a forest"}
_FIRST_STEPS = (
    "To make a board:\n\n"
    "1. Paint land, then mountains and forests.\n"
    "2. Draw rivers.\n"
    "3. Place cities, seven or more of them major, and give them goods.\n"
    "4. Deal a deck, under Cards.\n"
    "5. Try it, and install it.\n\n"
    "The wheel zooms, and a drag with the right button moves the map. Your work is saved as you go."
)


class SelectionPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._shown: tuple[object, ...] = ()
        self._own_edit = False
        self.name: NameBox | None = None
        self.new_good: QLineEdit | None = None
        self._goods: TickList | None = None
        self._layout = column(margin=8)
        self.setLayout(self._layout)
        bench.edited.connect(self._refresh)
        bench.picked.connect(self._refresh)
        self._refresh()

    def _state(self) -> tuple[object, ...]:
        design, thing = self._bench.design, self._bench.selected
        if thing is None:
            return (None,)
        entries: dict[ThingKind, object] = {
            ThingKind.CITY: design.cities.get(thing.name),
            ThingKind.FERRY: design.ferries.get(thing.name),
            ThingKind.LINK: design.links,
            ThingKind.CAPTION: design.captions,
        }
        return thing, entries.get(thing.kind), design.realm, design.goods

    def ask_name(self) -> None:
        if self.name:
            self.name.setFocus()
            self.name.selectAll()

    def _refresh(self) -> None:
        """It is built anew unless the change was its own, which would take the keyboard away."""
        state, design, thing = self._state(), self._bench.design, self._bench.selected
        if state != self._shown and not self._own_edit:
            if self.name:
                self.name.setModified(False)
            self.name = self.new_good = self._goods = None
            clear(self._layout)
            self._fill(design, thing)
        self._shown = state
        if thing and self.name:
            self.name.show_name(
                design.captions[thing.number].text if thing.kind is ThingKind.CAPTION else thing.name
            )
        if thing and self._goods is not None:
            self._goods.show_names(design.goods, design.cities[thing.name].goods)
            for item in map(self._goods.item, range(self._goods.count())):
                symbol = design.goods[item.text()].symbol
                item.setIcon(icons.icon(symbol, icons.good_colour(symbol)))

    def _fill(self, design: Design, thing: Thing | None) -> None:
        layout = self._layout
        if thing is None:
            layout.addWidget(Label(_FIRST_STEPS, "muted", wrap=True))
            layout.addStretch(1)
            return
        heading = f"{thing.name} corner" if thing.kind is ThingKind.CORNER else thing.kind.capitalize()
        layout.addLayout(row(Label(heading, "heading"), None, button("Delete", self.delete, tip="Delete")))
        rows: dict[str, QWidget] = {}
        if thing.kind not in (ThingKind.CORNER, ThingKind.LINK):
            rows["Name"] = self.name = NameBox("Name", self._rename)
        more = {
            ThingKind.CITY: self._city,
            ThingKind.FERRY: self._ferry,
            ThingKind.LINK: self._link,
            ThingKind.CAPTION: self._caption,
        }
        below = more[thing.kind](design, thing, rows) if thing.kind in more else []
        layout.addWidget(fields := panel(column(form(rows))))
        fields.show()
        for widget in below:
            layout.addWidget(widget)
            widget.show()
        if self._goods is None:
            layout.addStretch(1)

    def delete(self) -> None:
        if thing := self._bench.selected:
            self._bench.select(None)
            self._bench.edit(
                f"Delete {thing.name or thing.kind}", lambda design: place_edits.delete(design, thing)
            )

    def _rename(self, typed: str) -> None:
        if thing := self._bench.selected:
            self._own_edit = True
            try:
                self._bench.make(
                    f"Rename {thing.name or thing.kind}",
                    lambda design: place_edits.rename(design, thing, typed),
                    False,
                )
            finally:
                self._own_edit = False

    def _change(self, change: Callable[[Design, Thing], Design], run: str = "") -> None:
        if thing := self._bench.selected:
            self._own_edit = True
            try:
                allowed = self._bench.edit(
                    f"Change {thing.name or thing.kind}",
                    lambda design: change(design, thing),
                    run and f"{run} {thing}",
                )
            finally:
                self._own_edit = False
            if not allowed:
                self._shown = ()
                self._refresh()

    def _change_city(self, change: Callable[[DesignCity], DesignCity]) -> None:
        self._change(
            lambda design, thing: place_edits.set_city(design, thing.name, change(design.cities[thing.name]))
        )

    def _city(self, design: Design, thing: Thing, rows: dict[str, QWidget]) -> list[QWidget]:
        city, change = design.cities[thing.name], self._change_city
        sizes = {size: word.title() for word, size in SIZES.items()}
        rows["Size"] = pick_box(
            "Size", sizes, lambda size: change(lambda now: replace(now, size=size)), city.size
        )
        rows["Supplies"] = self.new_good = typed = QLineEdit(
            placeholderText="Type a good, and Enter", maxLength=limits.NAME_LETTERS
        )
        describe(typed, "A good that it supplies", "A good of the list below, or a new one")
        typed.returnPressed.connect(self._supply)
        cast(NameBox, self.name).returnPressed.connect(typed.setFocus)
        self._goods = TickList(
            "The goods that it supplies", lambda goods: change(lambda now: replace(now, goods=goods))
        )
        if design.realm is Realm.EURORAILS:
            return [self._goods]
        return [
            self._goods,
            tick_box(
                "Exchanges money",
                lambda on: change(lambda now: replace(now, exchange=on)),
                city.exchange,
                "For the cross-over (UFR-7)",
            ),
            tick_box(
                "Sells cross-over spells",
                lambda on: change(lambda now: replace(now, sells_spells=on)),
                city.sells_spells,
                "UFR-14",
            ),
        ]

    def _supply(self) -> None:
        def supply(design: Design, thing: Thing) -> Design:
            good = NameLookup("good", design.goods).find(typed)
            if good is None:
                design, good = card_edits.add_good(design, typed, likely_icon(typed, design)), typed
            city = design.cities[thing.name]
            return place_edits.set_city(
                design, thing.name, replace(city, goods=tuple(dict.fromkeys((*city.goods, good))))
            )

        if self.new_good and (typed := tidied(self.new_good.text())):
            self.new_good.clear()
            self._change(supply)

    def _ferry(self, design: Design, thing: Thing, rows: dict[str, QWidget]) -> list[QWidget]:
        def change(how: Callable[[DesignFerry], DesignFerry], run: str = "") -> None:
            self._change(
                lambda now, its: replace(now, ferries=now.ferries | {its.name: how(now.ferries[its.name])}),
                run,
            )

        ferry, prices = design.ferries[thing.name], range(1, limits.AMOUNT + 1)
        rows["Price"] = NumberBox(
            "Price", prices, lambda price: change(lambda now: replace(now, price=price), "price"), ferry.price
        )
        return [
            tick_box(
                "A Channel ferry (ER-40)",
                lambda on: change(lambda now: replace(now, channel=on)),
                ferry.channel,
            )
        ]

    def _link(self, design: Design, thing: Thing, rows: dict[str, QWidget]) -> list[QWidget]:
        def rainbow(on: bool) -> None:
            self._change(
                lambda now, its: place_edits.set_link(
                    now, its.number, replace(now.links[its.number], rainbow=on)
                )
            )

        link = design.links[thing.number]
        return [
            Label("From {} to {}".format(*link.cities), wrap=True),
            tick_box("Opened only by the Rainbow Bridge event", rainbow, link.rainbow),
        ]

    def _caption(self, design: Design, thing: Thing, rows: dict[str, QWidget]) -> list[QWidget]:
        def change(how: Callable[[Caption], Caption], run: str = "") -> None:
            self._change(
                lambda now, its: place_edits.set_caption(now, its.number, how(now.captions[its.number])), run
            )

        caption = design.captions[thing.number]
        rows["Names"] = pick_box(
            "Style", _LETTERING, lambda kind: change(lambda now: replace(now, kind=kind)), caption.kind
        )
        rows["Slant"] = slant = NumberBox(
            "Slant, in degrees",
            range(-180, 181),
            lambda angle: change(lambda now: replace(now, angle=angle), "slant"),
            round(caption.angle),
        )
        slant.setSingleStep(5)
        return []
