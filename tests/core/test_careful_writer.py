"""A user's file is written whole or not at all, and only over an earlier one of its kind."""

import errno
import os
import stat
from pathlib import Path

import pytest

from ufr_desktop.core import files
from ufr_desktop.core.files import CannotWrite, FileKind, first_bytes, replacing, write_file, write_files

POEM = FileKind("a poem", lambda path: first_bytes(path, 4) == b"poem")
posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such links, pipes or permissions")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "file").write_bytes(b"poem 1")
    return tmp_path / "file"


def held(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("earlier", [b"poem 1", b""])
def test_an_earlier_file_of_the_kind_or_an_empty_one_is_replaced(path, earlier):
    path.write_bytes(earlier)
    write_file(path, b"poem 2", POEM)
    assert held(path.parent) == {"file": b"poem 2"}


def test_a_file_of_another_kind_is_kept(path):
    path.write_bytes(b"a shopping list")
    with pytest.raises(CannotWrite, match="not a poem"):
        write_file(path, b"poem 2", POEM)
    assert held(path.parent) == {"file": b"a shopping list"}


def test_a_write_protected_file_is_kept(path):
    path.chmod(0o444)
    with pytest.raises(CannotWrite, match="write-protected"):
        write_file(path, b"poem 2", POEM)
    assert held(path.parent) == {"file": b"poem 1"}


@pytest.mark.parametrize(("name", "cause"), [(".", "it is a folder"), ("no/file", "folder is not there")])
def test_a_name_that_cannot_be_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(CannotWrite, match=cause):
        write_file(tmp_path / name, b"poem", POEM)


@posix_only
def test_a_pipe_is_neither_read_nor_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(CannotWrite, match="not an ordinary file"):
        write_file(tmp_path / "pipe", b"poem", POEM)


@posix_only
def test_a_link_stays_a_link_and_the_file_keeps_its_permissions(path):
    link = path.with_name("link")
    link.symlink_to(path)
    path.chmod(0o600)
    write_file(link, b"poem 2", POEM)
    assert link.is_symlink() and path.read_bytes() == b"poem 2"
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    write_files({link: b"poem 3"}, POEM, follow_links=False)
    assert held(path.parent) == {"file": b"poem 2", "link": b"poem 3"}


@posix_only
def test_the_longest_name_can_be_written(tmp_path):
    write_file(tmp_path / ("n" * 255), b"poem", POEM)
    assert held(tmp_path) == {"n" * 255: b"poem"}


def test_an_interruption_leaves_nothing_behind(path):
    with pytest.raises(KeyboardInterrupt), replacing(path, POEM) as unfinished:
        unfinished.write_bytes(b"po")
        raise KeyboardInterrupt
    assert held(path.parent) == {"file": b"poem 1"}


def test_a_disk_that_fills_at_the_second_file_spoils_neither(path, monkeypatch):
    flushed = []

    def flush(handle):
        flushed.append(handle)
        if len(flushed) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(files, "_flush", flush)
    with pytest.raises(CannotWrite, match="second cannot be saved: the disk is full"):
        write_files({path: b"poem 2", path.with_name("second"): b"poem"}, POEM)
    assert held(path.parent) == {"file": b"poem 1"}


def hold(monkeypatch, times):
    """As Windows does while another program has the file open."""
    refusals, replace = iter(range(times)), Path.replace

    def refusing(*paths):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(*paths)

    monkeypatch.setattr(files, "_WINDOWS", True)
    monkeypatch.setattr(files, "_PAUSES", (0, 0, 0))
    monkeypatch.setattr(Path, "replace", refusing)


def test_a_brief_hold_on_the_file_is_waited_out(path, monkeypatch):
    hold(monkeypatch, 3)
    write_file(path, b"poem 2", POEM)
    assert held(path.parent) == {"file": b"poem 2"}


def test_a_file_that_stays_held_is_said_to_be_in_use(path, monkeypatch):
    hold(monkeypatch, 4)
    with pytest.raises(CannotWrite, match="in use by another program"):
        write_file(path, b"poem 2", POEM)
    assert held(path.parent) == {"file": b"poem 1"}
