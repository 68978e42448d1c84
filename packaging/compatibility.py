"""Tries the program at both ends of what pyproject.toml allows. For Linux.

`newest` is the newest Python that conda-forge has, with the newest libraries. `lowest` is the oldest
Python, with the lowest version of each dependency. Screenshots go to dist/compatibility.
"""

import argparse
import asyncio
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

import rattler

from contents import ROOT
from installed import Program
from trial import Trial, run_checks

_RESOLUTIONS = {"newest": "highest", "lowest": "lowest-direct"}
_USUAL_BUILD = 'python_abi[build="^.*_cp3[0-9]+$"]'  # not the free-threaded one, which PySide lacks


def python_wanted(end: str) -> str:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    oldest = project["requires-python"].removeprefix(">=")
    return f"python {oldest}.*" if end == "lowest" else f"python >={oldest}"


async def fetch_python(wanted: str, folder: Path) -> Path:
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [wanted, _USUAL_BUILD], virtual_packages=machine)
    await rattler.install(packages, folder, show_progress=False)
    return folder / "bin" / "python"


def install(end: str, scratch: Path) -> Path:
    """Install the checkout as a user would, and return its `ufr` command."""
    python, venv = asyncio.run(fetch_python(python_wanted(end), scratch / "python")), scratch / "venv"
    subprocess.run([python, "--version"], check=True)
    subprocess.run([python, "-m", "venv", "--without-pip", venv], check=True)
    pip = [sys.executable, "-m", "uv", "pip", "install", "--python", str(venv), "--compile-bytecode"]
    subprocess.run([*pip, "--resolution", _RESOLUTIONS[end], "-r", ROOT / "pyproject.toml"], check=True)
    subprocess.run([*pip, "--quiet", "--no-deps", "--reinstall", ROOT], check=True)
    return venv / "bin" / "ufr"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("end", choices=_RESOLUTIONS)
    end = parser.parse_args().end
    pictures = ROOT / "dist" / "compatibility" / end
    pictures.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        trial = Trial(Program(install(end, scratch), scratch), scratch, pictures)
        return 1 if run_checks(end, [*trial.commands(), trial.reopen_crayon, trial.reopen_18de]) else 0


if __name__ == "__main__":
    sys.exit(main())
