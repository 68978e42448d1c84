"""water.toml: rivers, inlets, the shores of named seas, and exceptions to who is whose neighbour."""

import re
from collections.abc import Collection, Iterable, Iterator

from ufr_desktop.boards.model import Ferry, Gap, Post, Section, ends, section
from ufr_desktop.boards.packs.parts.post_index import PostIndex
from ufr_desktop.boards.packs.problems import Problems, quoted
from ufr_desktop.boards.packs.tables import Path, Tables
from ufr_desktop.boards.packs.toml_text import without_comments

WATER_FILE = "water.toml"
LISTS = ("inlets", "no_track", "no_sailing", "sailing")
TABLES = ("rivers", "shores")


class Water:
    def __init__(self, problems: Problems, post_index: PostIndex) -> None:
        self._post_index = post_index
        self._tables = Tables(WATER_FILE, problems, (*LISTS, *TABLES))
        self._tables.check_keys()

    def gaps(self, ferries: Iterable[Ferry]) -> dict[Section, Gap]:
        """Every pair of neighbouring land mileposts that track may join."""
        post_index = self._post_index
        barred = {section(*ferry.ports) for ferry in ferries} | set(self._land_pairs("no_track"))
        inlets = set(self._land_pairs("inlets"))
        rivers: dict[Section, set[str]] = {}
        for name, text in self._tables.entries("rivers", str).items():
            for pair in self._neighbours(("rivers", name), text):
                rivers.setdefault(pair, set()).add(name)
        dry, sea = Gap(), post_index.sea
        return {
            pair: Gap(tuple(sorted(rivers.get(pair, ()))), pair in inlets)
            if pair in rivers or pair in inlets
            else dry
            for a, beside in enumerate(post_index.around)
            if a not in sea
            for b in sorted(beside)
            if a < b and b not in sea and (pair := section(a, b)) not in barred
        }

    def shores(self) -> dict[Post, tuple[str, ...]]:
        seas: dict[Post, tuple[str, ...]] = {}
        for name, text in sorted(self._tables.entries("shores", str).items()):
            for post in {
                self._post_index.land(self._tables, ("shores", name), word) for word in _words(text)
            }:
                if post is not None:
                    seas[post] = (*seas.get(post, ()), name)
        return seas

    def sea_links(
        self, ports: Collection[Post], of_straits: Iterable[Section]
    ) -> tuple[tuple[Post, Post], ...]:
        """A ship sails from a sea point to each sea point or port next to it, with these exceptions."""
        post_index = self._post_index
        afloat = post_index.sea.union(ports)
        links = {section(a, b) for a in post_index.sea for b in post_index.around[a] if b in afloat}
        links.update(of_straits)
        for key in ("sailing", "no_sailing"):
            for word, a, b in self._pairs((key,), self._tables.value(key, str, "")):
                at_sea = [
                    post_index.is_sea(post) for post in (a, b) if post_index.is_sea(post) or post in ports
                ]
                if a == b or len(at_sea) < 2 or not any(at_sea):
                    self._tables.complain(
                        (key, word), f"{word} must join a sea point to another, or to a port"
                    )
                elif key == "sailing":
                    links.add(section(a, b))
                else:
                    links.discard(section(a, b))
        return tuple(ends(link) for link in sorted(links))

    def _land_pairs(self, key: str) -> Iterator[Section]:
        return self._neighbours((key,), self._tables.value(key, str, ""))

    def _neighbours(self, path: Path, text: str) -> Iterator[Section]:
        for word, a, b in self._pairs(path, text):
            if self._post_index.is_sea(a) or self._post_index.is_sea(b):
                self._tables.complain(
                    (*path, word), f"{path[-1]}: {word} ends in a sea point, and must be land"
                )
            elif b not in self._post_index.around[a]:
                self._tables.complain((*path, word), f"{path[-1]}: the mileposts {word} are not neighbours")
            else:
                yield section(a, b)

    def _pairs(self, path: Path, text: str) -> Iterator[tuple[str, Post, Post]]:
        for word in _words(text):
            if word.count("/") != 1:
                self._tables.complain((*path, word), f'{quoted(word)} is not two points, as in "12,4/13,4"')
                continue
            a, b = (self._post_index.point(self._tables, path, end) for end in word.split("/"))
            if a is not None and b is not None:
                yield word, a, b


def _words(text: str) -> Iterable[str]:
    """Spaces part the items, except around a comma or a stroke."""
    return dict.fromkeys(re.sub(r" ?([,/]) ?", r"\1", " ".join(without_comments(text).split())).split())
