#!/usr/bin/env python3
"""Times every feature on every family of mesh, and ranks them by their distance from a plain copy.

The distance is the time over that of copying the bytes which the feature must read and write. Growth is the
time for each cell at the last size over that at the one before. "Of peer" is the time over the fastest peer's.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

FAMILIES = ["scan", "quads", "polygons", "graded", "soup", "fan", "gravel", "textured", "hexes", "tet10"]
TOOLS = {
    "mesh_info": ["{in}"],
    "mesh_normals": ["-q", "{in}", "-o", "{out}"],
    "mesh_normals --crease 30": ["-q", "{in}", "-o", "{out}"],
    "mesh_normals --weight angle": ["-q", "{in}", "-o", "{out}"],
    "mesh_normals --face": ["-q", "{in}", "-o", "{out}"],
    "mesh_convert": ["-q", "{in}", "{out}.vtu"],
    "mesh_reorder": ["{in}", "-o", "{out}"],
    "mesh_reorder --compare": ["--device", "cpu", "{in}"],
}


class Timing(NamedTuple):
    family: str
    cells: int
    feature: str
    microseconds: float
    bytes: int


def survey(binaries: Path, *arguments: object) -> list[Timing]:
    output = subprocess.check_output([binaries / "bench_survey", *map(str, arguments)], text=True)
    rows = [line.split("\t") for line in output.splitlines()]
    return [Timing(row[0], int(row[1]), row[3], float(row[4]), int(row[5])) for row in rows]


def time_tools(binaries: Path, family: str, cells: int, only: str) -> list[Timing]:
    timings = survey(binaries, family, 1000, "cpu", "plain copy")
    with tempfile.TemporaryDirectory() as folder:
        has_volumes = family in ("hexes", "tet10")
        source = Path(folder, "in.msh" if has_volumes else "in.obj")
        survey(binaries, family, cells, source)
        for tool, arguments in TOOLS.items():
            if only not in tool or ("compare" in tool and cells > 1_000_000):
                continue
            name, *options = tool.split()
            if has_volumes and {"--crease", "--face"} & set(options):
                continue  # volumes have normals only at vertices
            places = {"in": source, "out": source.with_stem("out")}
            command = [str(binaries / name), *options, *(word.format(**places) for word in arguments)]
            seconds: list[float] = []
            while len(seconds) < 5 and sum(seconds) < 0.5:
                start = time.perf_counter()
                subprocess.run(command, check=True, capture_output=True)
                seconds.append(time.perf_counter() - start)
                moved = sum(path.stat().st_size for path in Path(folder).iterdir())
                for path in Path(folder).glob("out*"):
                    path.unlink()
            timings.append(Timing(family, cells, tool, 1e6 * min(seconds), moved))
    return timings


def print_ranking(by_size: list[list[Timing]]) -> None:
    rate = max(t.bytes / t.microseconds for t in by_size[-1] if t.feature == "plain copy")
    before = {(t.family, t.feature): t.microseconds / t.cells for t in by_size[-2]} if by_size[1:] else {}
    peers: dict[tuple[str, str], tuple[float, str]] = {}
    own: list[Timing] = []
    for t in sorted(by_size[-1], key=lambda t: -t.microseconds):
        feature, _, peer = t.feature.partition(" | ")
        if peer:
            peers[t.family, feature] = t.microseconds, peer
        elif feature != "plain copy":
            own.append(t)
    print(f"A copy moves {rate / 1e3:.0f} GB/s.")
    print(f" distance        µs  growth     cells  family    {'feature':33} of peer")
    for t in sorted(own, key=lambda t: t.bytes / t.microseconds):
        earlier = before.get((t.family, t.feature))
        growth = f"{t.microseconds / t.cells / earlier:7.2f}" if earlier else " " * 7
        fastest = peers.get((t.family, t.feature))
        of_peer = f"{t.microseconds / fastest[0]:7.2f} {fastest[1]}" if fastest else ""
        distance = t.microseconds * rate / t.bytes
        row = f"{distance:9.1f} {t.microseconds:9.0f} {growth} {t.cells:9}  {t.family:9} {t.feature:33}"
        print(row, of_peer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("interface", choices=["cpu", "gpu", "tools"])
    parser.add_argument("sizes", type=int, nargs="+", help="cells")
    parser.add_argument("--families", nargs="+", choices=FAMILIES, default=FAMILIES)
    parser.add_argument("--only", default="", help="part of the name of a tool")
    parser.add_argument("--binaries", type=Path, default=Path("build/bin"))
    options = parser.parse_args()
    by_size: list[list[Timing]] = []
    for cells in options.sizes:
        by_size.append([])
        for family in options.families:
            if options.interface == "tools":
                by_size[-1] += time_tools(options.binaries, family, cells, options.only)
            else:
                by_size[-1] += survey(options.binaries, family, cells, options.interface)
    print_ranking(by_size)


if __name__ == "__main__":
    main()
