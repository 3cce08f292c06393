#!/bin/sh
# Takes the window's picture for docs/viewer.md, as window.png. It needs an X display, xdotool and ImageMagick.
set -eu

planet --at valley --lod patch --error 8 --size 1280x720 --quality high &
trap 'kill $!' EXIT
window=$(timeout 600 xdotool search --sync --name altitude)
xdotool mousemove --window "$window" 900 480 key b f
sleep 90 # for the meshes to settle on a software renderer
import -window "$window" window.png
