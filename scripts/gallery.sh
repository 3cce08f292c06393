#!/bin/sh
# Remakes the pictures of docs/gallery.md by the commands that it gives. It needs ImageMagick, and planet on the PATH.
# The picture of the window also needs xvfb-run and xdotool.
# The pictures of real planets are left as they are, unless DATA names a folder with their files.
# Usage: [DATA=FOLDER] scripts/gallery.sh [PATTERN]
set -eu

docs=$(cd "$(dirname "$0")/../docs" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
[ -z "${DATA:-}" ] || ln -s "$(cd "$DATA" && pwd)"/* "$work"
cd "$work"

grep -oE '`planet (render|export survey) -o [^`]*`' "$docs/gallery.md" | tr -d '`' | grep -e "${1:-.}" | while read -r command; do
    case $command in *--dem*) [ -n "${DATA:-}" ] || continue ;; esac
    case $command in *render*) command="$command --size 960x540 --error 1 --supersample 2" ;; esac
    echo "$command"
    sh -c "$command"
done
if echo window | grep -qe "${1:-.}"; then
    xvfb-run -a -s '-screen 0 1280x720x24' "$docs/../scripts/window.sh"
fi
for picture in *.png; do
    convert "$picture" -strip -quality 88 "$docs/gallery/${picture%.png}.jpg"
done
