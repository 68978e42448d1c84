"""Builds the application in dist/ufr, and packs it as a versioned archive with a checksum."""

import argparse
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from contents import NAME, ROOT, TITLE
from ufr_desktop import __version__

LARGEST_ARCHIVE = 90_000_000
_SYSTEMS = {"win32": "windows", "darwin": "macos"}


def freeze(dist: Path, bare: bool = False) -> Path:
    """Run PyInstaller, and return the folder that it makes."""
    name = "bare" if bare else "ufr"
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    command += ["--distpath", str(dist), "--workpath", str(dist.parent / "build" / name)]
    command += [str(ROOT / "packaging" / "ufr.spec"), *(["--", "--bare"] if bare else [])]
    # Modules that are stored plain import faster, and the archive is compressed as a whole.
    environment = os.environ | {"PYINSTALLER_ZLIB_COMPRESSION_LEVEL": "0"}
    if subprocess.run(command, env=environment, check=False).returncode:
        raise SystemExit('PyInstaller failed. `pip install -e ".[dev]"` installs what it needs.')
    return dist / name


def furnish(folder: Path) -> None:
    """Put what a person looks for beside the executable."""
    (folder / "_internal" / "licences").rename(folder / "licences")
    shutil.copy(ROOT / "packaging" / "README.txt", folder)
    if sys.platform == "linux":
        python = [*folder.glob("_internal/libpython*"), *folder.glob("_internal/python*/lib-dynload/*.so")]
        if python and shutil.which("strip"):  # a Python built from source carries 25 MB for debuggers
            subprocess.run(["strip", "--strip-debug", *python], check=True)
        shutil.copytree(ROOT / "packaging" / "linux", folder / "desktop")
        shutil.copy(ROOT / "assets" / "icons" / "application.png", folder / "desktop" / f"{NAME}.png")
        (folder / "desktop" / "add-to-menu.sh").rename(folder / "add-to-menu.sh").chmod(0o755)


def pack(folder: Path, dist: Path) -> Path:
    """A zip file on Windows. Elsewhere a tar file, which keeps links and permissions."""
    stem = f"{NAME}-{__version__}-{_SYSTEMS.get(sys.platform, sys.platform)}-{platform.machine().lower()}"
    if sys.platform == "win32":
        archive = Path(shutil.make_archive(str(dist / stem), "zip", folder.parent, folder.name))
    else:
        archive = dist / f"{stem}.tar.gz"
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(folder, folder.name, filter=_for_anyone)
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    archive.with_name(f"{archive.name}.sha256").write_bytes(f"{digest}  {archive.name}\n".encode())
    return archive


def _for_anyone(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.isdir() or member.mode & 0o100 else 0o644
    return member


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="where to put it (default: dist)")
    dist = Path(os.path.realpath(parser.parse_args().dist))
    folder = freeze(dist)
    furnish(folder)
    archive = pack(dist / f"{TITLE}.app" if sys.platform == "darwin" else folder, dist)
    size = archive.stat().st_size
    print(f"{archive}: {size / 1e6:.1f} MB")
    if size > LARGEST_ARCHIVE:
        print(f"That is over {LARGEST_ARCHIVE / 1e6:.0f} MB. See packaging/contents.py.", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
