#!/usr/bin/env bash
# Runs Windows' own Python under Wine, with the project's libraries: bash packaging/wine.sh -m ufr_desktop --help
# It first installs whatever is missing, on Debian or Ubuntu. The Windows side is kept in $UFR_WINE, or build/wine.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
place=${UFR_WINE:-$root/build/wine}

export WINEPREFIX=$place/prefix WINEARCH=win64 WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe="  # no downloads, and no entries in this desktop's menu
export WINEPATH='C:\python;C:\python\Library\bin'
python=$WINEPREFIX/drive_c/python

wanted=$(cat "$root"/{pyproject.toml,packaging/{constraints.txt,wine.sh,windows/{wine-pins.txt,wine_python.py}}} | sha256sum)
if [[ $(cat "$place/installed" 2>/dev/null) != "$wanted" ]]; then
    {
        bash "$root/packaging/system-packages.sh" wine wine64 binutils-mingw-w64-x86-64
        mkdir -p "$place"
        python3 -m venv "$place/tools"
        "$place/tools/bin/pip" install --quiet --constraint "$root/packaging/constraints.txt" py-rattler uv
        DISPLAY='' wine wineboot --init
        DISPLAY='' wine winecfg -v win10
        "$place/tools/bin/python" "$root/packaging/windows/wine_python.py" "$python"
        # cryptography takes its random numbers from a library that Wine 8 lacks. This one passes the call on.
        printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$place/random.def"
        x86_64-w64-mingw32-ld --dll --entry 0 "$place/random.def" \
            -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
    } >&2
    echo "$wanted" >"$place/installed"
fi

export PYTHONPATH="Z:$root"
export WINEQT_QPA_PLATFORM=${WINEQT_QPA_PLATFORM-offscreen}  # Wine drops the prefix, and passes no other QT_ variable on
# Python cannot start on a standard stream that is one of Linux's files, so all three are pipes.
: | wine "$python/python.exe" "$@" 2> >(cat >&2) | cat
