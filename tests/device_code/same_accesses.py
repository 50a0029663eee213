"""Runs the address arithmetic of each kernel in a PTX file, and compares the accesses over views with those by hand."""

import math
import re
import sys
from collections.abc import Callable
from pathlib import Path

ARGUMENTS = [1 << 40, 100_000, 1 << 41]  # the particles, their count, and the output
STRIDES = {"aos": 28, "soa": 4, "aosoa": 4, "padded": 32}
OPERATIONS: dict[str, Callable[..., int]] = {
    "mov": int,
    "cvt": int,
    "cvta": int,
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "mad": lambda a, b, c: a * b + c,
    "shl": lambda a, b: a << b,
    "shr": lambda a, b: a >> b,
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
}


def accesses(body: str, thread: int) -> list[tuple[str, int, int]]:
    """The kind, address and bytes of each access to global memory by one thread of block 3."""
    known = {"%tid.x": thread, "%ntid.x": 256, "%ctaid.x": 3}

    def value(operand: str) -> int:
        return sum(known[term] if term.startswith("%") else int(term, 0) for term in operand.split("+"))

    found = []
    for instruction, operands in re.findall(r"^\s+([a-z][\w.]*)\s+(.*);", body, re.MULTILINE):
        name, *suffixes = instruction.split(".")
        target, *sources = operands.split(", ")
        if "param" in suffixes:
            known[target] = ARGUMENTS[int(sources[0][-2])]
        elif name in ("ld", "st"):
            lanes = math.prod(int(suffix[1]) for suffix in suffixes if suffix in ("v2", "v4"))
            found.append(
                (name, value(re.findall(r"\[(.*)\]", operands)[0]), lanes * int(suffixes[-1][1:]) // 8)
            )
        elif suffixes[-1] != "f32" and all(term in known or term[0] != "%" for term in sources):
            known[target] = OPERATIONS[name](*map(value, sources))
    return sorted(found)


def main(path: str) -> int:
    kernels = dict(re.findall(r"\.entry (\w+)\(.*?\)\s*\{(.*?)\n\}", Path(path).read_text(), re.DOTALL))
    failures = 0
    for kernel in ("energy", "step"):
        for layout, stride in STRIDES.items():
            views, plain = (kernels[f"{kernel}_{code}_{layout}"] for code in ("views", "plain"))
            loads = [[address for kind, address, _ in accesses(views, t) if kind == "ld"] for t in (5, 6)]
            strides = {b - a for a, b in zip(*loads)}
            same = all(accesses(views, thread) == accesses(plain, thread) for thread in (0, 5, 77))
            print(f"{kernel} in {layout}: {len(loads[0])} loads, strides {strides}, same as by hand: {same}")
            failures += not same or strides != {stride}
    widths = [size for _, _, size in accesses(kernels["aligned_views"], 0)]
    print(f"aligned records of 32 bytes move as {widths}")
    return failures + (widths != [16] * 4)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
