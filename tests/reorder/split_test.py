"""mesh_reorder --split, with VTK as the judge. The arguments are the folder of the tools and the project's."""

import contextlib
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from vtkmodules.vtkCommonCore import vtkBitArray, vtkOutputWindow, vtkStringArray, vtkStringOutputWindow
from vtkmodules.vtkIOXML import (
    vtkXMLPUnstructuredGridReader,
    vtkXMLUnstructuredGridReader,
    vtkXMLUnstructuredGridWriter,
)

ROOT = Path(sys.argv.pop()).resolve()
TOOLS = Path(sys.argv.pop()).resolve()
BEAM = str(ROOT / "data/beam.msh")


def run(tool: str, *arguments: str, **options) -> subprocess.CompletedProcess[str]:
    return subprocess.run([TOOLS / tool, *arguments], capture_output=True, text=True, check=False, **options)


def split(mesh: str, parts: int, output: str, *arguments: str, **options) -> subprocess.CompletedProcess[str]:
    return run("mesh_reorder", mesh, "--split", "--parts", str(parts), "-o", output, *arguments, **options)


def load(path: str):
    log = vtkStringOutputWindow()
    vtkOutputWindow.SetInstance(log)
    reader = vtkXMLPUnstructuredGridReader() if path.endswith(".pvtu") else vtkXMLUnstructuredGridReader()
    reader.SetFileName(path)
    reader.Update()
    assert log.GetOutput() == "", log.GetOutput()
    return reader.GetOutput()


def rows(data) -> dict[str, list[list[str]]]:
    """Every array by name, with the values of each item."""
    found = {}
    for array in (data.GetAbstractArray(i) for i in range(data.GetNumberOfArrays())):
        values = [array.GetValue(i) for i in range(array.GetNumberOfValues())]
        values = [str(ord(v) if isinstance(v, str) and array.IsNumeric() else v) for v in values]
        found[array.GetName()] = np.reshape(values, (-1, array.GetNumberOfComponents())).tolist()
    return found


def shape(grid, number: int, ids) -> tuple[int, list[int], list[list[int]]]:
    """A cell's type, points and faces."""

    def points(cell) -> list[int]:
        return [ids[cell.GetPointId(k)] for k in range(cell.GetNumberOfPoints())]

    cell = grid.GetCell(number)
    return cell.GetCellType(), points(cell), [points(cell.GetFace(f)) for f in range(cell.GetNumberOfFaces())]


def global_ids(data) -> list[int]:
    return [data.GetGlobalIds().GetValue(i) for i in range(data.GetGlobalIds().GetNumberOfValues())]


def folder_contents() -> dict[str, bytes]:
    return {name: Path(name).read_bytes() for name in os.listdir()}


class Split(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))

    def assert_same_mesh(self, pieces: str, one_file: str) -> None:
        joined, whole = load(pieces), load(one_file)
        points, cells = global_ids(joined.GetPointData()), global_ids(joined.GetCellData())
        self.assertEqual(set(points), set(range(whole.GetNumberOfPoints())))
        self.assertEqual(sorted(cells), list(range(whole.GetNumberOfCells())))
        self.assertEqual(
            [joined.GetPoint(v) for v in range(len(points))], [whole.GetPoint(v) for v in points]
        )
        for here, there in enumerate(cells):
            self.assertEqual(shape(joined, here, points), shape(whole, there, range(len(points))))
        for getter, ids in (("GetPointData", points), ("GetCellData", cells)):
            arrays = rows(getattr(joined, getter)())
            for name, values in rows(getattr(whole, getter)()).items():
                self.assertEqual(arrays[name], [values[i] for i in ids], name)
        self.assertEqual(rows(joined.GetFieldData()), rows(whole.GetFieldData()))

    def test_vtk_joins_the_pieces_into_what_one_file_holds(self) -> None:
        samples = ("plate.msh", "pieces.vtu", "strips.vtk", "colours.off", "features.mesh", "tet10.msh")
        for mesh in (
            BEAM,
            str(ROOT / "data/torus.obj"),
            *(str(ROOT / "tests/io/files" / s) for s in samples),
        ):
            warnings = run("mesh_convert", mesh, "whole.vtu").stderr.replace("_convert", "_reorder")
            for parts, encoding in ((1, "--binary"), (3, "--ascii"), (12, "--binary")):
                with self.subTest(mesh=mesh, parts=parts):
                    done = split(mesh, parts, "a.pvtu", encoding)
                    self.assertEqual(done.returncode, 0, done.stderr)
                    self.assertLessEqual(set(warnings.splitlines()), set(done.stderr.splitlines()))
                    self.assert_same_mesh("a.pvtu", "whole.vtu")

    def test_pieces_are_even_and_faces_go_with_their_volumes(self) -> None:
        pieces = json.loads(split(BEAM, 5, "a.pvtu", "--json").stdout)["pieces"]
        volumes = []
        for piece in pieces:
            grid = load(piece["file"])
            self.assertEqual(
                (piece["vertices"], piece["cells"]), (grid.GetNumberOfPoints(), grid.GetNumberOfCells())
            )
            cells = [shape(grid, c, range(piece["vertices"])) for c in range(piece["cells"])]
            sides = {frozenset(face) for _, _, faces in cells for face in faces}
            self.assertLessEqual({frozenset(points) for _, points, _ in cells if len(points) == 3}, sides)
            volumes.append(sum(len(points) == 4 for _, points, _ in cells))
        self.assertLess(max(volumes), 1.15 * np.mean(volumes))

    def test_a_cell_that_is_stored_for_two_groups_is_in_one_piece_once(self) -> None:
        nodes = "".join(f"{v + 1} {v // 2} {v % 2} 0\n" for v in range(42))
        stored = [(group, v) for v in range(1, 41) for group in (7, 8) if group == 7 or v % 3 == 0]
        cells = "".join(f"{i + 1} 2 2 {g} 1 {v} {v + 1} {v + 2}\n" for i, (g, v) in enumerate(stored))
        Path("a.msh").write_text(
            f"$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n42\n{nodes}$EndNodes\n"
            f"$Elements\n{len(stored)}\n{cells}$EndElements\n"
        )
        self.assertIn("once for each of its groups", split("a.msh", 7, "a.pvtu").stderr)
        self.assertEqual(load("a.pvtu").GetNumberOfCells(), 40)
        members: dict[int, int] = {}
        for part in range(7):
            for group in json.loads(run("mesh_info", f"a_{part}.vtu", "--json").stdout)["groups"]:
                members[group["tag"]] = members.get(group["tag"], 0) + group["cells"]
        self.assertEqual(members, {7: 40, 8: 13})

    def test_names_stay_text(self) -> None:
        name = "é <b a='1'>&\"x"
        run("mesh_generate", "grid", "-o", "grid.vtu")
        grid, words, bits = load("grid.vtu"), vtkStringArray(), vtkBitArray()
        for c in range(grid.GetNumberOfCells()):
            words.InsertNextValue(f"<{c}>")
            bits.InsertNextValue(int(c % 3 == 0))
        for array, title in ((words, "NAME"), (bits, "bits")):
            array.SetName(title)
            grid.GetCellData().AddArray(array)
        writer = vtkXMLUnstructuredGridWriter()
        writer.SetInputData(grid)
        writer.SetFileName("grid.vtu")
        writer.Write()
        escaped = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
        Path(f"{name}.vtu").write_bytes(Path("grid.vtu").read_bytes().replace(b"NAME", escaped.encode()))
        self.assertIn("bits", run("mesh_reorder", f"{name}.vtu", "--split", "--parts", "3").stderr)
        self.assertIn(name, rows(load(f"{name}.pvtu").GetCellData()))
        self.assert_same_mesh(f"{name}.pvtu", f"{name}.vtu")

    def test_a_new_split_replaces_only_the_pieces_of_the_old(self) -> None:
        Path("a_4.vtu").write_text("not a piece")
        for parts in (4, 2):
            self.assertEqual(split(BEAM, parts, "a.pvtu").returncode, 0)
        self.assertEqual(sorted(os.listdir()), ["a.pvtu", "a_0.vtu", "a_1.vtu", "a_4.vtu"])

    def test_a_split_that_fails_changes_nothing(self) -> None:
        def few_files() -> None:
            resource.setrlimit(resource.RLIMIT_NOFILE, (7, 7))

        def small_files() -> None:
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

        split(BEAM, 2, "a.pvtu")
        Path("a_8.vtu").write_text("not a piece")
        Path("link.pvtu").symlink_to("a_1.vtu")
        before = folder_contents()
        for done, message in (
            (split(BEAM, 9, "a.pvtu"), "a_8.vtu exists"),
            (split("a_1.vtu", 1, "a.pvtu"), "overwrite the mesh"),
            (split("a_1.vtu", 1, "link.pvtu"), "overwrite the mesh"),
            (split(BEAM, 2, "a_0.vtu"), "must end in .pvtu"),
            (split(BEAM, 2, "missing/a.pvtu"), "missing/a.pvtu"),
            (split(BEAM, 2, "\x01.pvtu"), "control characters"),
            (split(BEAM, 8, "a.pvtu", preexec_fn=few_files), "Too many open files"),
            (split(BEAM, 3, "a.pvtu", preexec_fn=small_files), "too large"),
        ):
            self.assertEqual(done.returncode, 1)
            self.assertIn(message, done.stderr)
        self.assertEqual(folder_contents(), before)


if __name__ == "__main__":
    unittest.main()
