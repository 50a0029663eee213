"""Splits a beam from x = 0 to 4, solves on its pieces, and compares with one process and the exact solution."""

import contextlib
import subprocess
import sys
import tempfile
from pathlib import Path

import meshio
import numpy as np

binaries, beam, executor, *launch = sys.argv[1:]
example = "example_poisson_mpi" + ("_gpu" if executor == "gpu" else "")
problem = ("2", "left", "1", "right", "3")


def run(program: str, *arguments: str, ranks: int = 0) -> subprocess.CompletedProcess[str]:
    start = [*launch, str(ranks)] if ranks else []
    done = subprocess.run(
        [*start, Path(binaries, program), *arguments], capture_output=True, text=True, check=False
    )
    if executor == "gpu" and any(sign in done.stderr for sign in ("driver version", "no CUDA-capable")):
        print("Skipped:", done.stderr)
        sys.exit(77)
    return done


def check_refusal(ranks: int, message: str, *conditions: str) -> None:
    done = run(example, "beam.pvtu", "unused", *conditions, ranks=ranks)
    assert done.returncode == 1 and message in done.stderr, done.stderr


with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    assert run("example_poisson", beam, "whole.vtu", *problem).returncode == 0
    whole = meshio.read("whole.vtu")
    x = whole.points[:, 0]
    for parts, ranks in ((1, 1), (2, 2), (3, 3), (4, 4), (3, 4)):
        assert run("mesh_reorder", beam, "--parts", str(parts), "--split", "-o", "beam.pvtu").returncode == 0
        done = run(example, "beam.pvtu", "u", *problem, ranks=ranks)
        assert done.returncode == 0, done.stderr
        u = np.full(len(x), np.nan)
        for piece in (meshio.read(f"u_{rank}.vtu").point_data for rank in range(parts)):
            ids, values = piece["GlobalPointIds"].ravel(), piece["u"].ravel()
            assert (np.isnan(u[ids]) | (u[ids] == values)).all()
            u[ids] = values
        assert abs(u - whole.point_data["u"].ravel()).max() < 1e-7
        assert abs(u - (x * (4 - x) + 1 + x / 2)).max() < 0.05

    check_refusal(2, "3 pieces need as many ranks", *problem)
    check_refusal(3, 'no group "roof"', "2", "roof", "0")
    piece = Path("beam_2.vtu").read_bytes()
    for damaged, message in (
        (piece[: len(piece) // 2], "rank 2: beam_2.vtu"),
        (piece.replace(b' GlobalIds="GlobalPointIds"', b""), "no GlobalIds"),
        (piece.replace(b"GlobalCellIds", b"vtkGhostType"), "ghost cells"),
    ):
        Path("beam_2.vtu").write_bytes(damaged)
        check_refusal(3, message, *problem)
    run("mesh_convert", beam, "skin.vtu", "--boundary")
    run("mesh_reorder", "skin.vtu", "--parts", "2", "--split", "-o", "beam.pvtu")
    check_refusal(2, "no rank has a volume", *problem)
print("The example is right on the", executor)
