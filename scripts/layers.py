#!/usr/bin/env python3
"""Fails if a module of the library includes one that docs/architecture.md lists below it."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def faults(modules: list[str]) -> list[str]:
    found = []
    for folder in (ROOT / "include/weft", ROOT / "src"):
        for path in sorted(folder.glob("*/**/*.[ch][pu]*")):
            own = path.relative_to(folder).parts[0]
            if own not in modules:
                found.append(f"{path}: docs/architecture.md does not list the module {own}")
                continue
            for name in re.findall(r'^#include (?:<weft/|")(\w+/[\w/.]+)', path.read_text(), re.MULTILINE):
                if name.split("/")[0] not in modules[: modules.index(own) + 1]:
                    found.append(f"{path}: {own} may not include {name}")
    return found


def main() -> None:
    table = (ROOT / "docs/architecture.md").read_text().split("\n## ")[0]
    sys.exit("\n".join(faults(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE))) or None)


if __name__ == "__main__":
    main()
