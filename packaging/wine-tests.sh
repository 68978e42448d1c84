#!/usr/bin/env bash
# The everyday tests on Windows' own Python, under Wine. Any arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."
exec bash packaging/wine.sh -m pytest -n auto -p no:cacheprovider -rsfE "$@"
