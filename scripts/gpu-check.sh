#!/bin/sh
# Tests every method on this machine's graphics card, runs the reference benchmark, and leaves one folder for results/.
# Usage: scripts/gpu-check.sh PLANET [--device N|TEXT]
set -eu

planet=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

status=0
"$planet" doctor "$@" >"$work/doctor.txt" || status=$?
cat "$work/doctor.txt"
card=$(sed -n 's/^driver  *\(.*\), OpenGL .*/\1/p' "$work/doctor.txt")
[ -n "$card" ] || exit "$status"

size=${SIZE:-1920x1080}
if grep -q 'software renderer' "$work/doctor.txt" && [ -z "${SIZE:-}" ]; then
    echo "This is no graphics card, and would take hours. To try it all the same, set a small SIZE, such as 160x90." >&2
    exit 1
fi

folder=$(echo "$card" | sed 's/[(/].*//' | tr -cs 'A-Za-z0-9' '-' | tr 'A-Z' 'a-z' | sed 's/-$//')-$(date +%Y-%m-%d)
if [ -e "$folder" ]; then
    echo "$folder is here already. Move it away to check again." >&2
    exit 1
fi

# Metering is done on the CPU and takes most of the time, so few frames are metered.
"$planet" bench "$@" --size "$size" --flight descent,skim --error 2,4 --show shaded --quality high \
    --frames "${FRAMES:-48}" --meter-every 12 --runs 3 --no-pictures -o "$work/bench" >"$work/tables.txt" || status=$?
cat "$work/tables.txt"

# A folder that shows a failure is worth as much as any other.
mkdir "$folder"
for file in "$work"/*.txt "$work"/bench/*.json "$work"/bench/plots/*-frame.svg "$work"/bench/plots/*-triangles.svg; do
    [ ! -e "$file" ] || cp "$file" "$folder"
done
echo "The results are in $folder. Please move that into results/, and send it as a pull request."
exit "$status"
