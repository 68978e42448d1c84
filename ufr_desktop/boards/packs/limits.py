"""How large a pack may be. The printed boards have about 5,000 points and 60 cities."""

FILES = 64
FILE_BYTES = 8_000_000
PACK_BYTES = 20_000_000
TOML_BYTES = 1_000_000  # not counting the lines of a drawing
NESTING = 20  # of brackets, or of a dotted key
TOML_WORD = 200  # characters of a number or an unquoted key
POINTS = 100_000  # mileposts and sea points
COORDINATE = 999  # the largest column or row, either side of 0
ENTRIES = 2_000  # in any one table: cities, goods, ports, rivers…
NAME_LETTERS = 60
DECK_ROWS = 30_000
CARD_NUMBER = 9_999
AMOUNT = 999  # a payoff, a ferry's price, a good's chips
DRAWN_POINTS = 500_000
SKETCHED_LENGTH = 100_000  # of all a sketch's lines and outlines, in milepost spacings
PROBLEMS = 200  # reported at once
