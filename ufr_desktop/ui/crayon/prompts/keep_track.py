"""The prompt that asks a rival what stays of a restarting company's track (ER-75)."""

from functools import lru_cache, partial

from ufr_desktop.core.text import counted, listed
from ufr_desktop.crayon.stuck import kept_track
from ufr_desktop.crayon.stuck.kept_track import Lifeline
from ufr_desktop.ui.board import marks
from ufr_desktop.ui.crayon.acting import choice
from ufr_desktop.ui.crayon.prompt import Choice, Prompt, numbered
from ufr_desktop.ui.crayon.side import RealmSide

_lifelines = lru_cache(maxsize=1)(kept_track.lifelines)  # the prompt is made again at every switch


def keep_track(side: RealmSide) -> Prompt:
    view, lines = side.view, _lifelines(side.view)

    def drawn(*shown: Lifeline) -> list[marks.Mark]:
        return [marks.RouteMark(line.posts, side.colour, len(line.posts)) for line in shown]

    kept, choices = [], []
    for index, line in enumerate(lines):
        field = f"let go {index}"
        stays = not side.form.get(field)
        if stays:
            kept.append(line)
        text = f"{line.to[0].upper()}{line.to[1:]}\n{_size(len(line.sections), line.ferries)}"
        switch = partial(side.enter, field, int(stays))
        choices.append(Choice(text, switch, down=stays, marks=partial(drawn, line)))
    answer = kept_track.keeping(kept)
    main = choice(side, f"Keep\n{_size(len(answer.sections), answer.ferries)}", answer, icon="build")
    text = (
        f"{view.name(view.play.company)} restarts, and its track goes. Switch off what you do not need. "
        "What stays is free for everyone. The track under your train always stays."
    )
    return Prompt("which track stays?", text, numbered(choices), main, marks=drawn(*kept))


def _size(sections: int, ferries: tuple[str, ...]) -> str:
    parts = [counted(sections, "section")] if sections else []
    if ferries:
        parts.append("a ferry" if len(ferries) == 1 else f"{len(ferries)} ferries")
    return listed(parts) or "nothing"
