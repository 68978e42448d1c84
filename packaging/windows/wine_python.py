"""Puts conda-forge's Python for Windows in a folder, with Windows wheels of the project's libraries.

wine.sh runs it, on Linux.
"""

import asyncio
import subprocess
import sys
from pathlib import Path

import rattler

HERE = Path(__file__).resolve().parent
VERSION = "3.11"


async def fetch_python(folder: Path) -> None:
    windows = rattler.Platform("win-64")
    wanted = [f"python {VERSION}.*"]
    platforms = [windows, rattler.Platform("noarch")]
    packages = await rattler.solve(["conda-forge"], wanted, platforms=platforms)
    # Wine has its own C runtime, and Microsoft's does not run on it.
    packages = [package for package in packages if package.name.normalized != "ucrt"]
    await rattler.install(packages, folder, platform=windows, show_progress=False)


def pins() -> str:
    """constraints.txt, with wine-pins.txt laid over it."""
    files = (HERE.parent / "constraints.txt", HERE / "wine-pins.txt")
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    return "\n".join({line.partition("==")[0]: line for line in lines}.values())


def install_wheels(folder: Path) -> None:
    constraints = folder / "constraints.txt"
    constraints.write_text(pins(), encoding="utf-8")
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable]
    command += ["--python-platform", "windows", "--python-version", VERSION, "--only-binary", ":all:"]
    command += ["--target", str(folder / "Lib" / "site-packages"), "--constraint", str(constraints)]
    command += ["-r", str(HERE.parents[1] / "pyproject.toml"), "--extra", "test", "pyinstaller"]
    subprocess.run([*command, "--link-mode", "copy"], check=True)


if __name__ == "__main__":
    asyncio.run(fetch_python(Path(sys.argv[1])))
    install_wheels(Path(sys.argv[1]))
