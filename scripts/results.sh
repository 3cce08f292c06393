#!/bin/sh
# Runs the study into study/, where it resumes if it is stopped, and copies its figures to results/.
# Usage: scripts/results.sh PLANET [FLAG...], which are flags of planet bench.
set -eu

planet=$1
shift
"$planet" bench -o study --presets earth,terra --worlds results/pyrenees.toml \
    --lod patch,roam,soar,stream,cbt,clipmap,tess,tess:spacing=fractional,stream-rebuild \
    --flight skim --size 640x360 --at-error 1,2 --metrics psnr,ssim,flip --show mask --quality low \
    --frames 8 --pop-frames 24 --runs 3 "$@"

cd study
cp summary.json manifest.json plots/2-skim-frame.svg plots/2-skim-triangles.svg ../results
