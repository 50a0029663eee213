"""mesh_reorder as a user runs it, checked with NumPy, Gmsh and meshio. The argument is the folder of the tools."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import gmsh
import meshio
import numpy as np

TOOLS = Path(sys.argv.pop()).resolve()
METHODS = ["hilbert", "morton", "rcm", "metis", "nested-dissection", "vertex-cache", "random"]


def run(tool: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([TOOLS / tool, *arguments], capture_output=True, text=True, check=False)


def cells_of(mesh: meshio.Mesh) -> list[tuple[int, list[list[float]]]]:
    """The physical group and the corner positions of each cell, in the file's order."""
    blocks = zip(mesh.cells, mesh.cell_data["gmsh:physical"])
    return [
        (tag, mesh.points[cell].tolist()) for block, tags in blocks for cell, tag in zip(block.data, tags)
    ]


def seen_by_gmsh(path: str) -> tuple[np.ndarray, dict[str, list[list[float]]]]:
    """The points by ascending tag, and the points of each group."""
    gmsh.clear()
    gmsh.open(path)
    tags, points, _ = gmsh.model.mesh.getNodes()
    groups = {
        gmsh.model.getPhysicalName(*group): sorted(
            gmsh.model.mesh.getNodesForPhysicalGroup(*group)[1].reshape(-1, 3).tolist()
        )
        for group in gmsh.model.getPhysicalGroups()
    }
    return points.reshape(-1, 3)[np.argsort(tags)], groups


class MeshReorder(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))

    def test_other_programs_see_the_order_of_the_maps(self) -> None:
        gmsh.initialize()
        self.addCleanup(gmsh.finalize)
        gmsh.option.setNumber("General.Terminal", 0)
        gmsh.option.setNumber("Mesh.MshFileVersion", 4.1)
        gmsh.option.setNumber("Mesh.MeshSizeMax", 0.3)
        gmsh.model.occ.fragment([(3, gmsh.model.occ.addBox(x, 0, 0, 1, 1, 1)) for x in (0, 1)], [])
        gmsh.model.occ.synchronize()
        for dimension, entity, name in ((3, 1, "steel"), (3, 2, "brass"), (2, 1, "fixed")):
            gmsh.model.addPhysicalGroup(dimension, [entity], name=name)
        gmsh.model.mesh.generate(3)
        gmsh.write("a.msh")
        before, groups = meshio.read("a.msh", "gmsh"), seen_by_gmsh("a.msh")[1]
        cells = cells_of(before)
        for method in METHODS:
            done = run(
                "mesh_reorder",
                "a.msh",
                "--method",
                method,
                "--parts",
                "4",
                "--permutation",
                "p.npz",
                "--json",
            )
            self.assertEqual(done.stderr, "")
            after, maps = meshio.read("a.reordered.msh", "gmsh"), dict(np.load("p.npz"))
            self.assertFalse(np.array_equal(after.points, before.points))
            np.testing.assert_array_equal(after.points, before.points[maps["vertex_old_of_new"]])
            np.testing.assert_array_equal(after.points[maps["vertex_new_of_old"]], before.points)
            np.testing.assert_array_equal(np.argsort(maps["cell_new_of_old"]), maps["cell_old_of_new"])
            self.assertEqual(cells_of(after), [cells[old] for old in maps["cell_old_of_new"]])
            by_tag, groups_after = seen_by_gmsh("a.reordered.msh")
            np.testing.assert_array_equal(by_tag, after.points)
            self.assertEqual(groups_after, groups)
            bandwidth = max(np.ptp(block.data, axis=1).max() for block in after.cells)
            self.assertEqual(json.loads(done.stdout)["after"]["bandwidth"], bandwidth)

    def test_the_metrics_after_are_those_of_the_file(self) -> None:
        for name in ("a.obj", "a.stl"):
            run("mesh_generate", "icosphere", "-o", name)
            first, second = (run("mesh_reorder", name, "-o", name, "--fill", "--json") for _ in range(2))
            self.assertEqual(json.loads(first.stdout)["after"], json.loads(second.stdout)["before"])

    def test_a_comparison_covers_every_order_and_keeps_names_as_text(self) -> None:
        run("mesh_generate", "torus", "-o", "<b>.obj")
        results = json.loads(
            run("mesh_reorder", "<b>.obj", "--report", "r.html", "--json", "--threads", "1").stdout
        )
        self.assertEqual([order["method"] for order in results["orders"]], ["file", *METHODS])
        page = Path("r.html").read_text()
        self.assertEqual(page.count('src="data:image/png,%89PNG'), 16)
        self.assertNotIn("<b>", page)
        self.assertEqual(sorted(os.listdir()), ["<b>.obj", "r.html"])

    def test_a_job_that_fails_changes_nothing(self) -> None:
        run("mesh_generate", "grid", "-o", "a.obj")
        mesh = Path("a.obj").read_bytes()
        for arguments in (
            "--permutation ./a.obj",
            "--report a.obj",
            "-o a.obj --permutation missing/p.npz",
            "-o missing/b.obj --permutation p.npz",
            "-o b.mesh --permutation p.npz",
        ):
            self.assertEqual(run("mesh_reorder", "a.obj", *arguments.split()).returncode, 1)
            self.assertEqual((os.listdir(), Path("a.obj").read_bytes()), (["a.obj"], mesh))


if __name__ == "__main__":
    unittest.main()
