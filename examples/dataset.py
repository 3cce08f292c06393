"""Makes a small data set of a flight over the Moon, loads it, and turns its depth maps into points.

Usage: python3 dataset.py FOLDER, with planet on the PATH. It writes FOLDER/points.xyz.
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FLIGHT = {
    "version": 2,
    "keys": [
        {"frame": 0, "lat": 10, "lon": 20, "alt": 3000, "heading": 90, "pitch": -25},
        {"frame": 3, "lon": 20.01, "alt": 2800, "roll": 6},
    ],
}


def make(folder: Path) -> None:
    """Renders the flight's frames with their ground truth."""
    folder.mkdir(parents=True, exist_ok=True)
    flight = folder / "flight.json"
    flight.write_text(json.dumps(FLIGHT))
    flags = "--preset moon --size 320x200 --intrinsics 250,250,159.5,99.5 --error 0.5 --layers depth,label,flow"
    subprocess.run(["planet", "render", "-o", folder, "--flight", flight, *flags.split()], check=True)


def points(picture: Path) -> NDArray[np.float64]:
    """Returns N×3 metres in the planet's frame, one for each pixel that is not sky."""
    camera = json.loads(picture.with_suffix(".camera.json").read_text())
    depth = np.load(picture.with_suffix(".depth.npy"))
    label = np.load(picture.with_suffix(".label.npy"))

    rows, columns = np.nonzero(label != camera["labels"]["sky"])
    rays = np.linalg.solve(camera["K"], np.stack([columns, rows, np.ones_like(rows)]))
    pose = np.array(camera["planet_from_camera"])
    # A planet's coordinates need float64: float32 would round them to tenths of a metre.
    return np.asarray(pose[:3, :3] @ (rays * depth[rows, columns]) + pose[:3, 3:], dtype=np.float64).T


def main(folder: Path) -> None:
    make(folder)
    pictures = sorted(folder.glob("*.png"))
    for picture in pictures[:-1]:  # the last has no next frame to flow to
        flow = np.load(picture.with_suffix(".flow.npy"))
        visible = np.load(picture.with_suffix(".occlusion.npy")) == 0
        speed = np.linalg.norm(flow[visible], axis=1).mean()
        print(f"{picture.name}: {visible.mean():.0%} of the pixels stay in sight, and move by {speed:.1f} px")
    np.savetxt(folder / "points.xyz", points(pictures[0]), fmt="%.3f")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
