#!/usr/bin/env python3
"""Times programs that read a mesh and write one, taking turns so that noise hits them alike.

Each COMMAND has {in} and {out} for the files. For example:
  bench/file_to_file.py big.obj 'build/bin/mesh_normals -q {in} -o {out}' 'other_program {in} {out}'
"""

import argparse
import os
import shlex
import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple


class Sample(NamedTuple):
    wall_ms: float
    cpu_ms: float
    peak_mb: float


def run(command: str, source: Path, target: Path) -> Sample:
    words = [word.replace("{in}", str(source)).replace("{out}", str(target)) for word in shlex.split(command)]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(words[0], words, os.environ), 0)
    wall = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {command}")
    return Sample(1e3 * wall, 1e3 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss * 1024 / 1e6)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("input", type=Path)
    parser.add_argument("commands", metavar="COMMAND", nargs="+")
    parser.add_argument("--to", help="the output's extension, such as .ply; by default the input's")
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--replace", action="store_true", help="write over the previous run's output")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    samples: list[list[Sample]] = [[] for _ in options.commands]
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(options.runs + 1):
            for number, command in enumerate(options.commands):
                target = Path(folder, f"{number}{options.to or options.input.suffix}")
                samples[number].append(run(command, options.input, target))
                if not options.replace:
                    target.unlink(missing_ok=True)

    megabytes = options.input.stat().st_size / 1e6
    print(f"{options.input}: {megabytes:.1f} MB, {options.runs} runs after one to warm up")
    print("median ms   best ms    CPU ms   peak MB")
    for command, runs in zip(options.commands, samples):
        wall, cpu, peak = zip(*runs[1:])
        figures = statistics.median(wall), min(wall), statistics.median(cpu), max(peak)
        print(*(f"{figure:9.1f}" for figure in figures), "", command)


if __name__ == "__main__":
    main()
