"""drawing.toml: the picture under the mileposts. No rule reads it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ufr_desktop.boards import lattice
from ufr_desktop.boards.lattice import Point
from ufr_desktop.boards.model import Art, Box, Caption, Course, Outline, Post
from ufr_desktop.boards.packs import limits
from ufr_desktop.boards.packs.parts.post_index import PostIndex
from ufr_desktop.boards.packs.problems import Problems, quoted
from ufr_desktop.boards.packs.schema import Coordinate
from ufr_desktop.boards.packs.tables import Tables
from ufr_desktop.boards.packs.toml_text import without_comments

DRAWING_FILE = "drawing.toml"
KEYS = ("frame", "inset", "underground_shift", "north", "land", "lakes", "rivers", "captions", "moved")
MARGIN = 1.0  # between the outermost points and a frame
Angle = Annotated[float, Meta(ge=-360, le=360)]
Pair = tuple[Coordinate, Coordinate]


class CourseEntry(Struct, omit_defaults=True):
    name: str
    points: str
    underground: bool = False


class CaptionEntry(Struct, omit_defaults=True):
    text: str
    at: Pair
    kind: Literal["region", "sea", "range", "country"]
    angle: Angle = 0


class DrawingReader:
    """Reads what the file gives. `has_land` and `has_rivers` say what is left to be derived."""

    def __init__(self, problems: Problems, post_index: PostIndex) -> None:
        self._tables = tables = Tables(DRAWING_FILE, problems, KEYS, long_lines=True)
        self._post_index = post_index
        self._drawn = 0
        tables.check_keys()
        self.has_land, self.has_rivers, self.has_captions = (
            key in tables.top for key in ("land", "rivers", "captions")
        )
        self.points = [lattice.point(spot.cell) for spot in post_index.spots]
        below = [post for post, spot in enumerate(post_index.spots) if spot.underground]
        frame = self._box("frame") or _around([self.points[post] for post in self._surface()])
        if below:
            left, _, _, bottom = _around([self.points[post] for post in below])
            beside_the_frame = (frame[2] + MARGIN - left, frame[3] - bottom)
            across, down = tables.value("underground_shift", Pair, beside_the_frame)
            for post in below:
                self.points[post] = (self.points[post][0] + across, self.points[post][1] + down)
        for post, at in self._moved().items():
            self.points[post] = at
        self.art = Art(
            frame=frame,
            inset=self._box("inset") or (_around([self.points[post] for post in below]) if below else None),
            land=self._outlines("land"),
            lakes=self._outlines("lakes"),
            rivers=tuple(
                Course(river.name, self._line("rivers", river.points, 2), river.underground)
                for river in tables.rows("rivers", CourseEntry)
            ),
            captions=self._captions(),
            north=tables.value("north", Angle, 0.0),
        )

    def _surface(self) -> list[Post]:
        return [post for post, spot in enumerate(self._post_index.spots) if not spot.underground]

    def _box(self, key: str) -> Box | None:
        box = self._tables.value(key, tuple[Coordinate, Coordinate, Coordinate, Coordinate], (0, 0, 0, 0))
        if box[2] - box[0] >= 1 and box[3] - box[1] >= 1:
            return box
        if any(box):
            self._tables.complain((key,), f"{key} is [left, top, right, bottom], at least 1 wide and 1 high")
        return None

    def _moved(self) -> dict[Post, Point]:
        moved: dict[str, Point] = self._tables.value("moved", dict[str, Pair], {})
        posts = {
            self._post_index.point(self._tables, ("moved",), written): at for written, at in moved.items()
        }
        return {post: at for post, at in posts.items() if post is not None}

    def _captions(self) -> tuple[Caption, ...]:
        entries = self._tables.rows("captions", CaptionEntry)
        for entry in entries:
            self._tables.check_name(("captions", entry.text), entry.text.replace("\n", " "))
        return tuple(Caption(entry.text, entry.at, entry.kind, entry.angle) for entry in entries)

    def _outlines(self, key: str) -> tuple[Outline, ...]:
        return tuple(self._line(key, text, 3) for text in self._tables.rows(key, str))

    def _line(self, key: str, text: str, fewest: int) -> Outline:
        words = without_comments(text).split()
        self._drawn += len(words)
        if self._drawn > limits.DRAWN_POINTS:
            self._tables.complain((key,), f"the drawing is over the limit of {limits.DRAWN_POINTS:,} points")
            return ()
        if len(words) < fewest:
            self._tables.complain((key, *words), f"a line in {key} needs at least {fewest} points")
        points, far = [], 10 * limits.COORDINATE
        for word in words:
            across, _, down = word.partition(",")
            try:
                x, y = float(across), float(down)
            except ValueError:
                x = y = far
            if not (-far < x < far and -far < y < far):
                self._tables.complain((key, word), f'{quoted(word)} is not a point, as in "12.5,3.75"')
                return ()
            points.append((x, y))
        return tuple(points)


def _around(points: list[Point]) -> Box:
    xs, ys = zip(*points or [(0.0, 0.0)], strict=True)
    return min(xs) - MARGIN, min(ys) - MARGIN, max(xs) + MARGIN, max(ys) + MARGIN
