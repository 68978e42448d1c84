import subprocess
import sys
import zipfile

from contents import DATA, ROOT


def run(*words, cwd):
    done = subprocess.run([sys.executable, *words], cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_wheel_holds_everything_and_runs_away_from_the_checkout(tmp_path):
    run("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    for folder, kinds in zip(DATA, ("*.ttf", "*.md", "*.toml"), strict=True):
        files = [file.relative_to(ROOT) for file in (ROOT / folder).rglob(kinds)]
        assert files and all((site / "ufr_desktop" / "data" / file).is_file() for file in files)
    where = "from ufr_desktop.core.resources import bundled; print(bundled().parent.parent.name)"
    assert run("-c", where, cwd=site).strip() == "site"
    assert "EuroRails" in run("-m", "ufr_desktop", "boards", "list", cwd=site)
