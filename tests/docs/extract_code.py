"""usage: extract_code.py OUTPUT PAGE...

Turns the code in Markdown pages into one source file, with a function for each page. docs/contributing.md has
the rules. If OUTPUT ends in .cu, it gets the pages that have `cuda` blocks; if not, every `cpp` block.
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

BLOCK = re.compile(r"^```(cpp|cuda)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"^#include.*$", re.MULTILINE)
DEFINITION = re.compile(
    r"^(?:struct|class|template)\b(?:[^\n]*\};?(?: *//[^\n]*)?$|.*?^\};?)", re.MULTILINE | re.DOTALL
)
PRELUDE = "#include <iostream>\n#include <vector>\n#include <weft/weft.hpp>\n"


class Block(NamedTuple):
    language: str
    line: int
    code: str


def blocks_of(page: Path) -> list[Block]:
    text = page.read_text(encoding="utf-8")
    return [
        Block(match[1], text.count("\n", 0, match.start(2)) + 1, match[2]) for match in BLOCK.finditer(text)
    ]


def translate(page: Path, blocks: list[Block], language: str) -> str:
    def located(line: int, code: str) -> str:
        return f'#line {line} "{page}"\n{code}\n'

    def take(pattern: re.Pattern[str], block: Block, taken: list[str]) -> Block:
        """Moves what matches to `taken`, and leaves empty lines, so that errors name the page's own lines."""

        def move(match: re.Match[str]) -> str:
            taken.append(located(block.line + block.code.count("\n", 0, match.start()), match[0]))
            return "\n" * match[0].count("\n")

        return block._replace(code=pattern.sub(move, block.code))

    includes: list[str] = []
    definitions: list[str] = []
    statements = [take(DEFINITION, take(INCLUDE, block, includes), definitions) for block in blocks]
    name = re.sub(r"\W", "_", page.stem)
    return "".join(
        [
            *includes,
            f"namespace {language}_in_{name} {{\n",
            *definitions,
            "void run(const weft::Cpu& cpu, const weft::Cuda& gpu) {\n",
            *("{\n" + located(block.line, block.code) for block in statements),
            "}" * len(blocks) + "}}\n",
        ]
    )


def main(output: Path, pages: list[Path]) -> None:
    language = "cuda" if output.suffix == ".cu" else "cpp"
    parts = [PRELUDE]
    for page in pages:
        blocks = [block for block in blocks_of(page) if block.language in ("cpp", language)]
        if any(block.language == language for block in blocks):
            parts.append(translate(page, blocks, language))
    output.write_text("".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(page) for page in sys.argv[2:]])
