#!/bin/sh
# Says which system packages are missing, and installs them on Debian or Ubuntu.
# Usage: scripts/setup.sh run|test|readers|cross
set -eu

packages="gcc pkg-config libc6-dev libgl-dev libx11-dev libxrandr-dev libxxf86vm-dev libxi-dev libxcursor-dev
    libxinerama-dev libgl1 libgl1-mesa-dri libegl1 libegl-mesa0"
if [ "${1:-run}" = test ]; then
    packages="$packages xvfb xauth xdotool x11-utils glslang-tools qemu-user"
    packages="$packages mypy python3-numpy"
elif [ "${1:-run}" = readers ]; then
    packages="$packages gdal-bin assimp-utils parallel python3-skimage texlive-latex-base"
    packages="$packages chromium-headless-shell"
    packages="$packages python3-numpy python3-openimageio"
    command -v npm >/dev/null || packages="$packages nodejs npm"
elif [ "${1:-run}" = cross ]; then
    packages="gcc-mingw-w64-x86-64-win32"
fi

if ! command -v go >/dev/null; then
    echo "planet needs Go 1.26 or newer, and there is no go command. Get it from https://go.dev/dl/" >&2
    exit 1
fi
[ "$(uname)" = Linux ] || exit 0 # other systems need only a C compiler
if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of:" $packages >&2
    exit 0
fi

missing=""
for package in $packages; do
    if ! dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q "ok installed"; then
        missing="$missing $package"
    fi
done
[ -n "$missing" ] || exit 0

echo "Installing the missing system packages:$missing" >&2
as_root=""
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "That needs root, and there is no sudo. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    as_root=sudo
fi
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
