"""What is in the box, apart from the map and the tiles."""

from dataclasses import dataclass

# DE-1, by the number of players
STARTING_CASH = {2: 630, 3: 420, 4: 315, 5: 252, 6: 210}
CERTIFICATE_LIMIT = {2: 21, 3: 16, 4: 13, 5: 11, 6: 9}

# DE-2, in charter order
CHARTERS = {
    "BD": "Badische Eisenbahn",
    "BY": "Bayrische Eisenbahn",
    "HE": "Hessische Eisenbahn",
    "OL": "Oldenburgische Eisenbahn",
    "MS": "Eisenbahn Mecklenburg Schwerin",
    "SX": "Sächsische Eisenbahn",
    "WT": "Württembergische Eisenbahn",
    "BM": "Bergisch Märkische Bahn",
    "BP": "Berlin Potsdamer Bahn",
    "BS": "Berlin Stettiner Bahn",
    "KM": "Köln-Mindener Bahn",
    "LD": "Leipzig-Dresdner Bahn",
    "MB": "Magdeburger-Bahn",
    "NF": "Nürnberg-Fürth",
    "OB": "Ostbayrische Bahn",
}


@dataclass(frozen=True)
class Private:
    name: str
    face: int
    rule: str
    ability: str


# DE-4, DE-97
PRIVATES = {
    "ME": Private("Mountain Engineers", 40, "DE-5", "Earns $20 for each yellow tile on a mountain."),
    "UBC": Private("Bridge Company", 80, "DE-6", "No river costs; $10 bridges at Frankfurt and Dresden."),
    "TS": Private("Train Station", 80, "DE-7", "One free extra station."),
    "MINC": Private("Minor Coal Mine", 30, "DE-8", "One mine, worth $10 to every route through it."),
    "MAJC": Private("Major Coal Mine", 90, "DE-8", "Three mines, each worth $10 to every route through it."),
    "MINM": Private("Minor Mail Contract", 60, "DE-9", "$10 each operating round, with a train."),
    "MAJM": Private("Major Mail Contract", 120, "DE-9", "$20 each operating round, with a train."),
    "RBB": Private("River Bridge Builders", 60, "DE-103", "Once, an OO tile one colour ahead of the phase."),
    "WEC": Private("Western Europe Connections", 40, "DE-104", "The W tile: Amsterdam, Brussels or Paris."),
    "EEC": Private("Eastern Europe Connections", 40, "DE-104", "The E tile: Warsaw, Prague or Vienna."),
}
DRAFT_ONLY = ("RBB", "WEC", "EEC")
MINES = {"MINC": 1, "MAJC": 3}
MAIL = {"MINM": 10, "MAJM": 20}
BORDER_PRIVATES = {"WEC": "W", "EEC": "E"}

# DE-15, by size. The loan limit is the size itself.
MOST_SHARES = {2: 2, 5: 3, 10: 6}
STATIONS_AT_START = {2: 1, 5: 2, 10: 4}
NEXT_SIZE = {2: 5, 5: 10}
STATION_PRICE = 50
MOST_STATIONS = 8  # DE-71

# DE-16, by cell
PRICES = (
    *(0, 0, 0, 0, 40, 45, 50, 55, 60, 65, 70, 80, 90, 100, 110, 120),
    *(135, 150, 165, 180, 200, 220, 245, 270, 300, 330, 360, 400, 440, 490, 540, 600),
)
FIRST_SOUND_CELL = 4

# DE-34
LOANS = 70
LOAN = 100

COLOURS = ("yellow", "green", "brown", "gray")


@dataclass(frozen=True)
class Phase:
    """One row of DE-60: a type of train, and the phase that its first one starts."""

    count: int | None  # None is unlimited
    price: int
    stops: int
    train_limit: int
    colour: int  # the newest, as an index into COLOURS
    sizes: tuple[int, ...]
    rusts: str = ""
    obsolete: str = ""  # the type that is obsolete during this phase


PHASES = {
    "2": Phase(31, 100, 2, 4, 0, (2,)),
    "2+": Phase(3, 100, 2, 4, 0, (2,)),
    "3": Phase(8, 250, 3, 4, 1, (2, 5)),
    "4": Phase(6, 400, 4, 3, 1, (5,), rusts="2", obsolete="2+"),
    "5": Phase(4, 600, 5, 3, 2, (5, 10), obsolete="2+"),
    "6": Phase(3, 750, 6, 2, 2, (10,), rusts="3", obsolete="2+"),
    "7": Phase(2, 900, 7, 2, 3, (10,), obsolete="2+"),
    "8": Phase(None, 1100, 8, 2, 3, (10,), rusts="4", obsolete="2+"),
}


def money(amount: int) -> str:
    return f"${amount}" if amount >= 0 else f"−${-amount}"
