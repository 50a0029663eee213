"""Runs clang-tidy on the given sources as the build compiles them, turning nvcc's commands into clang's."""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def cuda_toolkit(build: Path) -> Path:
    """As CMake found it. The nvcc that it calls may be a wrapper in another folder."""
    (folder,) = re.findall(
        r"^WEFT_CUDA_TOOLKIT:INTERNAL=(.*)", (build / "CMakeCache.txt").read_text(), re.MULTILINE
    )
    return Path(folder)


def clang_flags(command: str, build: Path) -> list[str]:
    compiler, *words = shlex.split(command)
    flags = []
    for word, following in zip(words, [*words[1:], ""]):
        if word.startswith(("-I", "-D", "-W", "-fopenmp", "-std=")) and word != "-Werror":
            flags.append(word)
        elif word.startswith("-isystem"):
            flags += ["-isystem", word.partition("=")[2] or following]
    if Path(compiler).name == "nvcc":
        toolkit = cuda_toolkit(build)
        flags += ["-x", "cuda", "--cuda-host-only", "-nocudalib", f"--cuda-path={toolkit}"]
        flags += ["-isystem", str(toolkit / "include/cccl"), "-Wno-unknown-cuda-version"]
    return flags


def passes(source: str, flags: list[str]) -> bool:
    run = subprocess.run(
        ["clang-tidy-22", "--quiet", source, "--", *flags], capture_output=True, text=True, check=False
    )
    if run.returncode != 0:
        print(run.stdout + run.stderr, flush=True)
    return run.returncode == 0


def main(build: str, *sources: str) -> int:
    wanted = {Path(source).resolve() for source in sources}
    jobs: dict[tuple[str, bool], list[str]] = {}  # a source is checked once in each language
    for entry in json.loads((Path(build) / "compile_commands.json").read_text()):
        if Path(entry["file"]).resolve() in wanted:
            flags = clang_flags(entry["command"], Path(build))
            jobs.setdefault((entry["file"], "cuda" in flags), flags)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, [source for source, _ in jobs], jobs.values()))
    print(f"clang-tidy: {sum(results)} of {len(results)} sources are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
