import json

from ufr_desktop.cli import learn, main


def test_the_lessons_are_listed(capsys):
    assert main(["learn", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)
    assert len(listed) == 4 and listed[0] == {"name": "first-delivery", "title": "The first delivery"}
    assert main(["learn"]) == 0
    assert [line.split()[1] for line in capsys.readouterr().out.splitlines()] == [it["name"] for it in listed]


def test_a_lesson_is_opened_by_name_title_or_number(monkeypatch):
    opened = []
    monkeypatch.setattr(learn, "open_window", lambda lesson: opened.append(lesson) or 0)
    assert [main(["learn", wanted]) for wanted in ("crossing-over", "CROSSING OVER", "3")] == [0, 0, 0]
    assert opened == ["crossing-over"] * 3


def test_an_unknown_lesson_is_refused_with_the_names(capsys):
    assert main(["learn", "5"]) == 2
    assert "first-delivery, iron-dragon" in capsys.readouterr().err
