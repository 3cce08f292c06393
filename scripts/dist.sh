#!/bin/sh
# Builds the desktop and the server program for this system, and packs each with its manual and licences in dist/.
set -eu
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir -p dist

pack() { # NAME TAGS
    program="$work/$1$(go env GOEXE)"
    go build -buildvcs=auto -trimpath -ldflags='-s -w' -tags "$2" -o "$program" ./cmd/planet
    version=$(go version -m "$program" | awk '$1 == "mod" { print $3 }' | tr -d '()')
    folder="$1-$version-$(go env GOOS)-$(go env GOARCH)"
    mkdir -p "$work/$folder/licenses/go"
    mv "$program" "$work/$folder"
    cp -R README.md LICENSE CITATION.cff CONTRIBUTING.md docs examples results "$work/$folder"

    # The program holds code and fonts of other modules, whose licences must go with it.
    cp "$(go env GOROOT)/LICENSE" "$work/$folder/licenses/go"
    go list -deps -tags "$2" -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/planet | sort -u |
        while read -r module source; do
            (cd "$source" && find . -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -path './licenses/*' -o -path './font/gofont/ttfs/README' \)) |
                while read -r file; do
                    mkdir -p "$(dirname "$work/$folder/licenses/$module/$file")"
                    cat "$source/$file" >"$work/$folder/licenses/$module/$file"
                done
        done
    tar -C "$work" -czf "dist/$folder.tar.gz" "$folder"
    echo "dist/$folder.tar.gz"
}

pack planet ""
pack planet-server nowindow
