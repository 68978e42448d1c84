#!/usr/bin/env bash
# Installs what the tests, the build and the smoke test need on Debian or Ubuntu.
# Arguments name more packages.
set -euo pipefail

qt=(libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0)
tools=(binutils xvfb xdotool x11-xserver-utils "$@")
# Debian's own Python keeps its venv module and its shared library in separate packages.
if [[ $(python3 -c 'import sys; print(sys.base_prefix)') == /usr ]]; then
    tools+=(python3-venv libpython3-dev)
fi

root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || root=(sudo "${root[@]}")
if ! dpkg-query --show --showformat '${db:Status-Status}\n' "${qt[@]}" "${tools[@]}" 2>&1 |
    awk '$0 != "installed" { absent = 1 } END { exit absent }'; then
    apt=(apt-get -qq -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300)
    "${root[@]}" "${apt[@]}" update
    "${root[@]}" "${apt[@]}" install -y --no-install-recommends "${qt[@]}" "${tools[@]}"
fi
