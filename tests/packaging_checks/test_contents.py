import re
import sys
from importlib import metadata

import pytest

import contents
import notices
from ufr_desktop.cli.commands import COMMANDS


@pytest.mark.parametrize(
    "place",
    [
        "PySide6/Qt/lib/libQt6Widgets.so.6",
        "PySide6/Qt/lib/QtSvg.framework/Versions/A/QtSvg",
        "PySide6\\Qt6Gui.dll",
        "PySide6\\QtWidgets.pyd",
        "PySide6/QtCore.abi3.so",
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "PySide6/Qt/plugins/platforms/libqcocoa.dylib",
        "PySide6\\plugins\\platforms\\qwindows.dll",
        "PySide6\\plugins\\platforms\\qoffscreen.dll",
        "PySide6/Qt/plugins/iconengines/libqsvgicon.so",
        "ufr_desktop/data/docs/plugins/translations/rules.md",
    ],
)
def test_what_the_window_needs_is_kept_on_every_system(place):
    assert contents.used_by_qt(place)


@pytest.mark.parametrize(
    "place",
    [
        "PySide6/Qt/lib/libQt6Quick.so.6",
        "libQt6Quick.so.6",  # the links to a library go with it
        "PySide6/Qt/lib/QtNetwork.framework/Versions/A/QtNetwork",
        "QtNetwork",
        "PySide6\\Qt6Pdf.dll",
        "PySide6\\opengl32sw.dll",
        "PySide6\\translations\\qt_de.qm",
        "PySide6/Qt/plugins/platforms/libqvnc.so",
        "PySide6/Qt/plugins/platformthemes/libqgtk3.so",
    ],
)
def test_unused_parts_of_qt_are_left_out(place):
    assert not contents.used_by_qt(place)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux builds take libraries from the system")
def test_the_desktop_keeps_its_own_libraries_but_qt_s_helpers_are_carried():
    names = ["libstdc++.so.6", "libfontconfig.so.1", "libxcb-cursor.so.0"]
    found = [(name, f"/usr/lib/x86_64-linux-gnu/{name}", "BINARY") for name in names]
    found.append(("shapely.libs/libgeos.so", "/usr/lib/python3/dist-packages/libgeos.so", "BINARY"))
    assert contents.trimmed(found) == found[2:]


def test_modules_that_are_imported_by_name_are_collected():
    commands = {f"ufr_desktop.cli.{module}" for module, _ in COMMANDS.values()}
    assert commands | {"ufr_desktop.ui.crayon.screen"} <= set(contents.own_modules())


def test_notices_cover_what_is_contained_and_nothing_else(tmp_path):
    notices.write(tmp_path, [("shapely.geometry", "", "PYMODULE"), ("PySide6/QtCore.abi3.so", "", "BINARY")])
    texts = {file.name.split()[0]: file.read_text(encoding="utf-8") for file in tmp_path.iterdir()}
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["Qt"]
    assert "Redistribution" in texts["shapely"] and "shapely" in texts["README.txt"]
    assert "networkx" not in texts


def test_the_notices_of_other_code_within_qt_are_there_in_full(tmp_path):
    notices.write(tmp_path, [])
    text = (tmp_path / "Other code within Qt.txt").read_text(encoding="utf-8")
    parts = dict(re.findall(r"^----- ([^\n]+) -----\n(.*?)(?=^----- |\Z)", text, re.MULTILINE | re.DOTALL))
    assert "Permission is hereby granted" in parts["HarfBuzz-NG"]
    assert "Independent JPEG Group" in parts["LibJPEG-turbo"]
    assert "Permission to use, copy, modify" in parts["XSVG"]
    assert "UNICODE LICENSE" in parts["Unicode Character Database (UCD)"]


def test_a_package_without_a_licence_stops_the_build(tmp_path):
    (tmp_path / "METADATA").write_text("Name: stray\n", encoding="utf-8")
    with pytest.raises(SystemExit, match="stray has no licence"):
        notices.licence_of(metadata.PathDistribution(tmp_path))


def test_the_program_imports_no_part_of_qt_that_is_left_out():
    sources = (file.read_text(encoding="utf-8") for file in (contents.ROOT / "ufr_desktop").rglob("*.py"))
    parts = {part for source in sources for part in re.findall(r"PySide6(?:\.| import )Qt(\w+)", source)}
    assert "Widgets" in parts
    assert not {part for part in parts if not contents.used_by_qt(f"libQt6{part}.so.6")}
