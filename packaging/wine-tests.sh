#!/usr/bin/env bash
# Games between Linux and Windows, and then the everyday tests on Windows' own Python, under Wine.
# Any arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
linux=${UFR_WINE:-build/wine}/tools/bin/python

bash packaging/wine.sh --version
"$linux" -m uv pip install --quiet --python "$linux" --constraint packaging/constraints.txt -r pyproject.toml
across=0
"$linux" packaging/windows/across.py || across=$?
bash packaging/wine.sh -m pytest -n auto -p no:cacheprovider -rsfE "$@"
exit "$across"
