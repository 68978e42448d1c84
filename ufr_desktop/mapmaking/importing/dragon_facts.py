"""What the transcription of Iron Dragon lacks or gets wrong, in its own coordinates (x, z)."""

from ufr_desktop.boards.model import Terrain

Axial = tuple[int, int]

# By region. Sizes and goods are those of the bundled board.
CITIES: dict[str, dict[str, Axial]] = {
    "Bright": {
        "Bluefeld": (21, -13),
        "Borgofort": (9, -12),
        "Bremmner": (16, -11),
        "Brevandes": (8, -3),
        "Bulatz": (17, -9),
    },
    "Caicenden": {"Caetee": (-27, 26), "Caldeen": (-20, 26)},
    "Dul-Ul-Dur": {"Daguui": (-30, 31), "Dawuuj": (-37, 33), "Dobra-Dyn": (-20, 33)},
    "Eusarch": {
        "Eabannet": (-31, 21),
        "Eaglehawk": (-38, 21),
        "Easingwere": (-44, 31),
        "Elmsworth": (-39, 27),
    },
    "Glyth Gamel": {"Ghassouf": (1, -9), "Glynclwyn": (-8, -2), "Glyween": (0, -6)},
    "Iron Holm": {"Ilik-Herb": (-31, 6), "Inhass": (-31, 8), "Izyndyl": (-33, 12)},
    "Janoshal": {"Janoshal": (5, 9), "Jarlsstadh": (6, 13), "Jobabh": (0, 12), "Jodarre": (9, 4)},
    "Koland": {
        "Kenare": (-10, -26),
        "Killavare": (-22, -12),
        "Kodankye": (-17, -24),
        "Kola": (-14, -19),
        "Kutno": (-8, -18),
    },
    "Northern Wastes": {"Nordkassel": (8, -22)},
    "Olde World": {
        "Octomare": (27, 1),
        "Okyabanti": (37, -11),
        "Opal Bezin": (18, 9),
        "Oraianda": (34, -4),
        "Oulde Mordel": (11, 32),
        "Oykjsord": (18, 14),
        "Ozu-Ozu": (17, 30),
        "Ozu-Zarkh": (12, 23),
    },
    "Orc Wastes": {
        "Orc Obasyln": (-8, 3),
        "Orc Ogonnyk": (-24, 16),
        "Orc Oktzerro": (-16, -1),
        "Orc Orodrag": (-19, 10),
    },
    "Pirate Isles": {
        "Parekis": (17, -5),
        "Penjold": (28, -14),
        "Piggnytz": (29, -21),
        "Pinewaere": (35, -16),
    },
    "Rakhatz": {"Railla": (-2, 1), "Redwitte": (2, 0), "Risidan": (-6, 7)},
    "Silvarre": {"Saadah": (-8, 13), "Sbadeh": (-7, 17), "Shayobh": (-11, 23)},
    "Underground": {"Uderyn": (-14, 6), "Uloggh": (-16, 0)},
    "Wislandor": {"West Wyckk": (-2, 24), "Wikkedde": (3, 20), "Wyrre": (-3, 31)},
}

TUNNELS = {"North": (-17, -9), "East": (-3, -7), "South": (-16, 14), "West": (-28, 14)}
CORNERS = {"North": (-17, -31), "East": (48, -31), "West": (-49, 34)}
LONE_PORTS = {(20, -17): "Northern Isle"}  # the others are named after their cities

# Each strait point: the two mileposts that it lies between, and the points that it links to.
STRAITS: dict[str, tuple[tuple[Axial, Axial], tuple[Axial | str, ...]]] = {
    "S1": (((23, -12), (24, -12)), ((24, -13), "S2")),
    "S2": (((22, -11), (23, -11)), ("S1", (22, -10))),
    "S3": (((23, -8), (24, -8)), ((24, -9), (23, -7))),
    "S4": (((25, -9), (24, -8)), ((24, -9), (25, -8))),
    "S5": (((-2, 14), (-2, 15)), ((-3, 15), "S6")),
    "S6": (((-1, 14), (-2, 15)), ("S5", (-1, 15))),
    "S7": (((-2, 16), (-1, 16)), ((-1, 15), "S8")),
    "S8": (((-2, 16), (-2, 17)), ("S7", (-3, 17))),
    "S9": (((14, -5), (14, -4)), ((13, -4), "S10")),
    "S10": (((15, -6), (15, -5)), ("S9", (16, -6))),
    "S11": (((30, -14), (31, -14)), ((31, -15), (30, -13))),
    "S12": (((29, -12), (30, -12)), ((30, -13), (29, -11))),
    "S13": (((32, -14), (33, -14)), ((33, -15), "S14")),
    "S14": (((33, -14), (32, -13)), ("S13", "S15", "S17")),
    "S15": (((32, -13), (33, -13)), ("S14", "S16")),
    "S16": (((31, -12), (32, -12)), ("S15", (31, -11))),
    "S17": (((33, -14), (33, -13)), ("S14", "S18")),
    "S18": (((34, -14), (34, -13)), ("S17", (35, -14))),
    "S19": (((35, -12), (35, -11)), ((36, -12), "S20")),
    "S20": (((34, -11), (34, -10)), ("S19", (33, -10))),
    "S21": (((31, -21), (31, -20)), ((32, -21), "S22")),
    "S22": (((30, -20), (30, -19)), ("S21", "S23")),
    "S23": (((29, -19), (29, -18)), ("S22", (28, -18))),
    "S24": (((28, -17), (28, -16)), ((27, -16), "S25")),
    "S25": (((29, -17), (29, -16)), ("S24", (30, -17))),
    "S26": (((17, -22), (18, -22)), ((18, -23), "S27")),
    "S27": (((18, -22), (17, -21)), ("S26", (18, -21))),
    "S28": (((20, -21), (20, -20)), ((21, -21), "S29")),
    "S29": (((19, -20), (19, -19)), ("S28", (18, -19))),
}

REGION_KEYS = {"CALCENDEN": "Caicenden", "NORTHERN_WASTE": "Northern Wastes"}
TOP_ROW = -31  # the transcription has two rows of sea above the board
LAKES = ((-13, 5), (3, -16), (-30, 32))  # one cell of each; they are listed as sea

RIGHT_TERRAIN: dict[Terrain, tuple[Axial, ...]] = {
    Terrain.SEA: (
        *((10, 0), (12, 0), (12, -1), (13, -1), (12, -2), (13, -2)),
        *((13, -24), (14, -25), (14, -26), (-12, -11)),
    ),
    Terrain.PLAIN: ((24, -8), (-8, -15), (-4, -18)),
    Terrain.FOREST: ((-7, -19), (6, -11), (-6, -23)),
    Terrain.MOUNTAIN: ((27, -3), (-15, -15), (-11, 9)),
    Terrain.ALPINE: ((-6, -15),),
}
RIGHT_REGION: dict[str, tuple[Axial, ...]] = {
    "Pirate Isles": ((24, -8),),
    "Koland": ((-8, -15),),
    "Silvarre": ((-17, 17), (-16, 22), (-15, 22)),
    "Caicenden": ((-19, 17),),
    "Orc Wastes": ((-8, 6),),
}

# Crossings, by river. Each is a milepost and the direction of its neighbour.
INLETS = "ocean-inlet"
UNDERGROUND_RIVER = "Underground"
TOO_HIGH = {"West Fork": 2}  # rows
RIGHT_ORIGIN: dict[str, dict[Axial, Axial]] = {
    "River of Death": {(16, 10): (-16, 10)},
    INLETS: {(28, 17): (28, -17), (15, -15): (15, -5)},
}
WRONG_CROSSINGS = {
    "Nairnkyl": ((-3, -15, "NW"),),
    "Caetish": ((-17, 29, "NW"),),
    "Octossian": ((32, -1, "E"),),
    "Bright": ((10, -1, "SE"), (11, -1, "SW")),
}
MISSING_CROSSINGS = {
    "Nairnkyl": ((-1, -16, "SE"),),
    "Caetish": ((-17, 29, "E"),),
    "Octossian": ((32, -1, "W"),),
    "unnamed stream": ((-11, 6, "SW"), (-11, 6, "SE"), (-10, 6, "SW"), (-10, 6, "SE")),
    INLETS: (
        *((22, -11, "E"), (23, -12, "E"), (23, -12, "SE"), (23, -8, "E")),
        *((24, -8, "NE"), (32, -14, "E"), (33, -14, "SW"), (33, -25, "SE")),
    ),
}
