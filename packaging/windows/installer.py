"""Makes the Windows installer from the Windows archive. It runs on Linux, with Debian's `nsis`."""

import argparse
import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
NAME, TITLE = "ultimate-fantasy-rails", "Ultimate Fantasy Rails"


def make(archive: Path) -> Path:
    installer = archive.resolve().with_name(f"{archive.stem}-setup.exe")
    with tempfile.TemporaryDirectory() as scratch:
        shutil.unpack_archive(archive, scratch)
        defined = {
            "NAME": NAME,
            "TITLE": TITLE,
            "VERSION": archive.stem.removeprefix(f"{NAME}-").partition("-")[0],
            "FOLDER": Path(scratch, "ufr"),
            "ICON": HERE.parents[1] / "assets" / "icons" / "application.ico",
            "OUT": installer,
        }
        flags = [f"-D{name}={value}" for name, value in defined.items()]
        subprocess.run(["makensis", "-V2", "-WX", *flags, HERE / "installer.nsi"], check=True)
    digest = hashlib.sha256(installer.read_bytes()).hexdigest()
    installer.with_name(f"{installer.name}.sha256").write_bytes(f"{digest}  {installer.name}\n".encode())
    return installer


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="the .zip that build.py made on Windows")
    made = make(parser.parse_args().archive)
    print(f"{made}: {made.stat().st_size / 1e6:.1f} MB")
