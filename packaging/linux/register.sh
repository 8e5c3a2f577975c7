#!/bin/sh
# Adds svmdesk to this user's menu and lets it open .svmdesk files. The folder stays where it is.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
install -Dm644 "$here/_internal/svmdesk/resources/icon.svg" "$data/icons/hicolor/scalable/apps/svmdesk.svg"
install -Dm644 "$here/svmdesk.xml" "$data/mime/packages/svmdesk.xml"
mkdir -p "$data/applications"
{
    grep -v '^Exec=' "$here/svmdesk.desktop"
    printf 'Exec="%s/svmdesk" %%f\n' "$here"
} >"$data/applications/svmdesk.desktop"
update-mime-database "$data/mime"
update-desktop-database "$data/applications"
