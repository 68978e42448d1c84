"""`ufr learn [LESSON]`: opens a lesson, or lists them."""

import argparse
import json

from ufr_desktop.assist.lessons.model import find_lesson, lessons
from ufr_desktop.cli.window import open_window


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lesson", nargs="?", metavar="LESSON", help="its name, title or number")
    parser.add_argument("--json", action="store_true", help="list the lessons as JSON, and open none")


def run(args: argparse.Namespace) -> int:
    wanted = lessons() if args.lesson is None else (find_lesson(args.lesson),)
    if args.json:
        print(json.dumps([{"name": lesson.name, "title": lesson.title} for lesson in wanted]))
    elif args.lesson is not None:
        return open_window(lesson=wanted[0].name)
    else:
        for number, lesson in enumerate(wanted, start=1):
            print(f"{number}  {lesson.name:<16}{lesson.title}, {lesson.minutes} minutes. {lesson.about}")
    return 0
