"""Runs the examples on a beam from x = 0 to 4, and compares their files with exact solutions."""

import subprocess
import sys
import tempfile
from pathlib import Path

import meshio
import numpy as np

binaries, beam, executor = sys.argv[1:]
suffix = "_gpu" if executor == "gpu" else ""


def run(example: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        [Path(binaries, f"example_{example}"), *arguments], capture_output=True, text=True, check=False
    )
    if executor == "gpu" and any(sign in done.stderr for sign in ("driver version", "no CUDA-capable")):
        print("Skipped:", done.stderr)
        sys.exit(77)
    return done


def field(example: str, name: str, *arguments: str) -> tuple[np.ndarray, np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        done = run(example, beam, f"{folder}/out.vtu", *arguments)
        assert done.returncode == 0, done.stderr
        mesh = meshio.read(f"{folder}/out.vtu")
    return mesh.points[:, 0], mesh.point_data[name].squeeze()


conditions = ("left", "1", "right", "3")
x, matrix_free = field("poisson_matrix_free" + suffix, "u", "2", *conditions)
assert abs(matrix_free - (x * (4 - x) + 1 + x / 2)).max() < 0.05
assert abs(field("poisson", "u", "2", *conditions)[1] - matrix_free).max() < 1e-7
assert abs(field("poisson_matrix_free" + suffix, "u", "0", *conditions)[1] - (1 + x / 2)).max() < 1e-7

# When a wave has been down the bar and back, it is stretched twice as far as at rest.
young = 0.4 * (3 * 0.2 + 2 * 0.4) / (0.2 + 0.4)
x, moved = field("elastic_step" + suffix, "displacement", "left", str(8 / young**0.5))
assert abs(moved[:, 0] - 1e-3 / young * x * (8 - x)).max() < 0.03 * 1e-3 * 16

assert float(run("vertex_buffer").stdout.split()[-1]) < 0.02
wrong = run("poisson", beam, "unused.vtu", "0", "roof", "0")
assert wrong.returncode == 1 and '"left"' in wrong.stderr, wrong.stderr
print("The examples are right on the", executor)
