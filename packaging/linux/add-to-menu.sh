#!/bin/sh
# Puts the game in this user's applications menu and has it open .ufr files and invitation links.
# --remove undoes that.
set -eu

name=ultimate-fantasy-rails
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/$name.desktop
links=$data/applications/$name-invitation.desktop
type=$data/mime/packages/$name.xml
icon=$data/icons/hicolor/256x256/apps/$name.png

case ${1-} in
--remove)
    rm -f "$entry" "$links" "$type" "$icon"
    echo "Ultimate Fantasy Rails is off the menu. Your games are still there."
    ;;
"")
    mkdir -p "${entry%/*}" "${type%/*}" "${icon%/*}"
    cat "$here/desktop/$name.xml" >"$type"
    cat "$here/desktop/$name.png" >"$icon"
    # A desktop entry escapes twice: once within the quotes, and once as a value.
    program=$(printf '%s' "$here/ufr" | sed -e 's/[\\"`$]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    {
        grep -v '^Exec=' "$here/desktop/$name.desktop"
        printf 'Exec="%s" %%f\n' "$program"
    } >"$entry"
    {
        grep -v '^Exec=' "$here/desktop/$name-invitation.desktop"
        printf 'Exec="%s" -- %%u\n' "$program"
    } >"$links"
    echo "Ultimate Fantasy Rails is in the menu. If you move this folder, run this again."
    ;;
*)
    echo "usage: add-to-menu.sh [--remove]" >&2
    exit 2
    ;;
esac
# Not every desktop has or needs these two.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
