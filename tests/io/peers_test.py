"""Gmsh, meshio and VTK read what Weft writes, and Weft reads what they write.

usage: scripts/with_peers tests/io/peers_test.py BIN_FOLDER
"""

import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from itertools import groupby, product
from os.path import commonprefix
from pathlib import Path
from typing import Any

import gmsh
import meshio
import numpy as np
import vtk
from vtk.util.numpy_support import numpy_to_vtk, vtk_to_numpy

BIN = Path(sys.argv.pop(1))
FOLDER = tempfile.TemporaryDirectory()
ENCODINGS = ["--ascii", "--binary"]


def at(name: str) -> str:
    return str(Path(FOLDER.name, name))


def tool(name: str, *words: str) -> str:
    """Returns the warnings."""
    done = subprocess.run([BIN / name, "-q", *words], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stderr


def convert(source: str, name: str, *options: str) -> str:
    tool("mesh_convert", source, at(name), *options)
    return at(name)


def save(name: str, version: float = 4.1, binary: bool = False) -> str:
    gmsh.option.setNumber("Mesh.MshFileVersion", version)
    gmsh.option.setNumber("Mesh.Binary", binary)
    gmsh.write(at(name))
    return at(name)


def mesh_cube() -> None:
    """A periodic cube of tetrahedra, with two groups that overlap."""
    gmsh.clear()
    gmsh.model.occ.addBox(0, 0, 0, 1, 1, 1)
    gmsh.model.occ.synchronize()
    gmsh.model.mesh.setPeriodic(2, [2], [1], [1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1])
    gmsh.model.addPhysicalGroup(2, [1, 2], 7, "two ends")
    gmsh.model.addPhysicalGroup(2, [2, 3], 8, "corner")
    gmsh.model.addPhysicalGroup(3, [1], 7, "steel")
    gmsh.model.mesh.setSize(gmsh.model.getEntities(0), 0.4)
    gmsh.model.mesh.generate(3)


def mesh_embedded_cube() -> None:
    """A second-order cube with a point and a curve inside, in partitions that overlap."""
    gmsh.clear()
    occ, mesh = gmsh.model.occ, gmsh.model.mesh
    occ.addBox(0, 0, 0, 1, 1, 1)
    points = [occ.addPoint(0.4, 0.5, z) for z in (0.2, 0.5, 0.8)]
    curve = occ.addLine(*points[1:])
    occ.synchronize()
    mesh.embed(0, points[:1], 3, 1)
    mesh.embed(1, [curve], 3, 1)
    mesh.setSize(gmsh.model.getEntities(0), 0.7)
    mesh.generate(3)
    mesh.setOrder(2)
    mesh.partition(3)
    mesh.createOverlaps(1)
    mesh.createEdges()
    mesh.createFaces()


def mesh_polytopes() -> None:
    """A pyramid as a polyhedron, a pentagon, and a triangle."""
    gmsh.clear()
    mesh = gmsh.model.mesh
    for dimension in 2, 3:
        gmsh.model.addDiscreteEntity(dimension, 1)
    mesh.addNodes(3, 1, range(1, 7), [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0.5, 0.5, 1, 1.5, 0.5, 0])
    mesh.addElementsByType(1, 2, [1], [1, 2, 5])
    mesh.addPolygons(1, [2], [1, 2, 6, 3, 4], [5])
    mesh.addPolyhedra(1, [3], [5], [4, 3, 3, 3, 3], [1, 4, 3, 2, 1, 2, 5, 2, 3, 5, 3, 4, 5, 4, 1, 5])
    mesh.createPolytopeSimplices()
    mesh.createEdges()
    mesh.createFaces()


def saved_again(path: str) -> str:
    """The file as Gmsh writes it in version 4.2, with its fields."""
    gmsh.clear()
    gmsh.open(path)
    text = Path(save("again.msh", 4.2)).read_text()
    for view in gmsh.view.getTags():
        gmsh.view.write(view, at("again.msh"))
        text += Path(at("again.msh")).read_text()
    return text


def edges_by_tag() -> dict[int, list[Any]]:
    tags, nodes = gmsh.model.mesh.getAllEdges()
    return {
        tag: sorted(tuple(gmsh.model.mesh.getNode(node)[0]) for node in pair)
        for tag, pair in zip(tags, nodes.reshape(-1, 2))
    }


def add_fields(path: str, on_cells: bool = True) -> None:
    """Fields that are functions of position, so that they can be checked under any numbering."""
    gmsh.clear()
    gmsh.open(path)
    tags, xyz, _ = gmsh.model.mesh.getNodes()
    position = dict(zip(tags, xyz.reshape(-1, 3)))
    cells = {
        tag: position[gmsh.model.mesh.getElement(tag)[1][0]][:1]
        for tag in np.concatenate(gmsh.model.mesh.getElements()[1])
    }
    gmsh.option.setNumber("PostProcessing.SaveMesh", 0)
    gmsh.option.setNumber("PostProcessing.SaveInterpolationMatrices", 0)
    for name, kind, values in [("place", "NodeData", position), ("first x", "ElementData", cells)][
        : 1 + on_cells
    ]:
        view = gmsh.view.add(name)
        gmsh.view.addModelData(view, 0, "", kind, list(values), list(values.values()))
        gmsh.view.write(view, path, append=True)


def seen_by_gmsh(path: str) -> dict[str, Any]:
    """All that Gmsh finds in a file, with positions in place of tags."""
    gmsh.clear()
    gmsh.open(path)
    mesh = gmsh.model.mesh
    tags, xyz, _ = mesh.getNodes()
    position = dict(zip(tags, map(tuple, xyz.reshape(-1, 3))))

    def cells(dimension: int, entities: list[int]) -> Counter[Any]:
        return Counter(
            (kind, *(position[node] for node in row))
            for entity in entities
            for kind, numbers, nodes in zip(*mesh.getElements(dimension, entity))
            for row in nodes.reshape(len(numbers), -1)
        )

    def field(view: int) -> list[Any]:
        kind, items, values, _, _ = gmsh.view.getModelData(view, 0)
        if kind == "NodeData":
            places = position
        else:  # of the copies that MSH 2.2 has of a cell, Gmsh keeps one
            kept = np.concatenate(mesh.getElements()[1])
            places = {tag: position[mesh.getElement(tag)[1][0]] for tag in kept}
        return sorted((places[tag], tuple(row)) for tag, row in zip(items, values) if tag in places)

    return {
        "cells": cells(-1, [-1]),
        "groups": {
            (*group, gmsh.model.getPhysicalName(*group)): cells(
                group[0], gmsh.model.getEntitiesForPhysicalGroup(*group)
            )
            for group in gmsh.model.getPhysicalGroups()
        },
        "fields": [field(view) for view in gmsh.view.getTags()],
        "periodic": sorted(
            (position[a], position[b])
            for entity in gmsh.model.getEntities(2)
            for a, b in zip(*mesh.getPeriodicNodes(*entity)[1:3])
        ),
        "nodes of entities": {
            e: sorted(position[t] for t in mesh.getNodes(*e)[0]) for e in gmsh.model.getEntities()
        },
    }


def seen_by_vtk(path: str) -> Any:
    readers = {
        ".vtk": vtk.vtkDataSetReader,
        ".vtu": vtk.vtkXMLUnstructuredGridReader,
        ".stl": vtk.vtkSTLReader,
        ".ply": vtk.vtkPLYReader,
        ".obj": vtk.vtkOBJReader,
    }
    reader = readers[Path(path).suffix]()
    reader.SetFileName(path)
    if path.endswith(".vtk"):
        for kind in "Scalars", "Vectors", "Normals", "Tensors", "TCoords", "ColorScalars", "Fields":
            getattr(reader, f"ReadAll{kind}On")()
    reader.Update()
    return reader.GetOutput()


def vtk_cells(data: Any) -> list[Any]:
    def points(cell: Any) -> list[Any]:
        return [data.GetPoint(cell.GetPointId(k)) for k in range(cell.GetNumberOfPoints())]

    def shape(cell: Any) -> list[Any]:
        if cell.GetCellType() != vtk.VTK_POLYHEDRON:
            return points(cell)
        return [points(cell.GetFace(face)) for face in range(cell.GetNumberOfFaces())]

    return [(data.GetCellType(c), shape(data.GetCell(c))) for c in range(data.GetNumberOfCells())]


def vtk_arrays(data: Any) -> dict[Any, Any]:
    found = {}
    for home, arrays in enumerate([data.GetPointData(), data.GetCellData(), data.GetFieldData()]):
        for number in range(arrays.GetNumberOfArrays()):
            array = arrays.GetAbstractArray(number)
            found[home, array.GetName()] = (
                [array.GetValue(i) for i in range(array.GetNumberOfValues())],
                [array.GetComponentName(c) for c in range(array.GetNumberOfComponents())],
                arrays.IsArrayAnAttribute(number) if home < 2 else None,
            )
    return found


def meshio_cells(mesh: Any) -> list[Any]:
    return [(block.type, mesh.points[row].tolist()) for block in mesh.cells for row in block.data]


def rich_grid() -> Any:
    """Cells of many types, and arrays of every kind, made by VTK."""
    joined = vtk.vtkAppendFilter()
    for kind in 3, 5, 9, 10, 12, 13, 14, 15, 16, 21, 22, 23, 24, 25, 26, 27, 29, 35, 37, 42, 70, 72, 73, 78:
        source = vtk.vtkCellTypeSource()
        source.SetCellType(kind)
        source.SetCellOrder(3)
        source.SetBlocksDimensions(1, 1, 1)
        joined.AddInputConnection(source.GetOutputPort())
    joined.Update()
    grid = joined.GetOutput()
    grid.GetPoints().SetData(
        numpy_to_vtk(np.round(vtk_to_numpy(grid.GetPoints().GetData()) * 64) / 64, deep=True)
    )
    grid.GetPointData().Initialize()
    count = grid.GetNumberOfPoints()
    for dtype in np.uint8, np.int16, np.int32, np.uint64, np.float32, np.float64:
        array = numpy_to_vtk((np.arange(3 * count).reshape(-1, 3) % 100).astype(dtype), deep=True)
        array.SetName(f"{dtype.__name__} 100% é")
        for component, name in enumerate(["a b", "c", "d"]):
            array.SetComponentName(component, name)
        grid.GetPointData().AddArray(array)
    grid.GetPointData().SetActiveVectors("float32 100% é")
    names, bits = vtk.vtkStringArray(), vtk.vtkBitArray()
    for cell in range(grid.GetNumberOfCells()):
        names.InsertNextValue("cell <&> " * (cell % 12))
        bits.InsertNextValue(cell % 3 == 0)
    for array, name in (names, "names"), (bits, "bits"):
        array.SetName(name)
        grid.GetCellData().AddArray(array)
    time = numpy_to_vtk(np.array([2.5]), deep=True)
    time.SetName("TimeValue")
    grid.GetFieldData().AddArray(time)
    return grid


class Peers(unittest.TestCase):
    def same(self, got: Any, expected: Any) -> None:
        if got != expected:
            start = max(len(commonprefix([str(got), str(expected)])) - 150, 0)
            self.fail(f"...{str(got)[start:][:300]}\nis not\n...{str(expected)[start:][:300]}")

    def test_gmsh_sees_the_same_after_a_copy_or_a_reordering(self) -> None:
        for version, binary in product([2.2, 4.1], [False, True]):
            mesh_cube()
            source = save("cube.msh", version, binary)
            add_fields(source, on_cells=version > 4)  # in 2.2, meshio cannot match them to mixed cells
            expected = seen_by_gmsh(source)
            self.assertEqual(
                [part for part, found in expected.items() if not found], ["periodic"] * (version < 4)
            )
            for encoding in ENCODINGS:
                self.same(seen_by_gmsh(convert(source, "copy.msh", encoding)), expected)
            tool(
                "mesh_reorder",
                source,
                "--method",
                "random" if version > 4 else "hilbert",
                "-o",
                at("moved.msh"),
            )
            for part, found in seen_by_gmsh(at("moved.msh")).items():
                if version > 4 or part != "nodes of entities":  # 2.2 does not store them
                    self.same(found, expected[part])

            # Gmsh goes by tag and meshio by position in the file.
            tags, xyz, _ = gmsh.model.mesh.getNodes()
            by_tag = [
                gmsh.model.mesh.getElement(t)[1]
                for t in np.sort(np.concatenate(gmsh.model.mesh.getElements()[1]))
            ]
            before, after = meshio.read(source), meshio.read(at("moved.msh"))
            self.same(xyz.reshape(-1, 3)[np.argsort(tags)].tolist(), after.points.tolist())
            by_place = (row.tolist() for block in after.cells for row in block.data)
            # Gmsh joins the copies that MSH 2.2 has of a cell in two groups.
            self.same(
                *(
                    [row for row, _ in groupby(rows)]
                    for rows in ([(row - 1).tolist() for row in by_tag], by_place)
                )
            )
            self.assertNotEqual(after.points.tolist(), before.points.tolist())
            np.testing.assert_allclose(after.point_data["place"], after.points, atol=1e-15)
            labelled = [
                sorted(zip(np.concatenate(m.cell_data["gmsh:physical"]), meshio_cells(m)))
                for m in (before, after)
            ]
            self.same(*labelled)
            links = [[m.points[link[3]].tolist() for link in m.gmsh_periodic] for m in (before, after)]
            self.same(*links)

    def test_partitions_and_parameters_survive(self) -> None:
        for version, binary in product([2.2, 4.1, 4.2], [False, True]):
            mesh_cube()
            gmsh.option.setNumber("Mesh.PartitionCreateGhostCells", 1)
            gmsh.option.setNumber("Mesh.SaveParametric", version > 4)
            gmsh.model.mesh.partition(3)
            source = save("parts.msh", version, binary)
            gmsh.option.setNumber("Mesh.SaveParametric", 0)
            texts = []
            for path in (
                source,
                convert(convert(source, "other.msh", ENCODINGS[not binary]), "copy.msh", ENCODINGS[binary]),
            ):
                seen_by_gmsh(path)
                self.assertEqual(gmsh.model.getNumberOfPartitions(), 3)
                texts.append(Path(save("again.msh", version)).read_text())
            self.same(*texts)

    def test_partitions_go_into_version_2(self) -> None:
        def labels(path: str) -> list[Any]:
            """The group, entity, count of partitions, owner and ghosts of each tetrahedron."""
            lines = Path(path).read_text().split("Elements")[1].splitlines()
            rows = [list(map(int, line.split())) for line in lines if line.split()[1:2] == ["4"]]
            return sorted(row[3:7] + sorted(row[7:-4]) for row in rows)

        for ghosts in 0, 1:
            mesh_cube()
            gmsh.option.setNumber("Mesh.PartitionCreateGhostCells", ghosts)
            gmsh.model.mesh.partition(3)
            expected = labels(save("own.msh", 2.2))
            self.assertEqual({row[3] for row in expected}, {1, 2, 3})
            self.same(labels(convert(save("parts.msh"), "old.msh", "--file-version", "2.2")), expected)

    def test_a_piece_of_a_periodic_mesh_is_read(self) -> None:
        for version, binary in product([2.2, 4.1, 4.2], [False, True]):
            mesh_cube()
            gmsh.option.setNumber("Mesh.PartitionCreateGhostCells", 0)
            gmsh.model.mesh.partition(3)
            gmsh.option.setNumber("Mesh.PartitionSplitMeshFiles", 1)
            save("piece.msh", version, binary)
            gmsh.option.setNumber("Mesh.PartitionSplitMeshFiles", 0)
            self.assertIn("periodic_in_other_files", tool("mesh_convert", at("piece_1.msh"), at("copy.msh")))
            self.same(seen_by_gmsh(at("copy.msh")), seen_by_gmsh(at("piece_1.msh")))

    def test_a_model_with_no_groups_goes_from_version_2_to_4(self) -> None:
        gmsh.clear()
        gmsh.model.occ.addBox(0, 0, 0, 1, 1, 1)
        gmsh.model.occ.synchronize()
        gmsh.model.mesh.generate(2)
        new = convert(save("old.msh", 2.2), "new.msh", "--file-version", "4.1")
        self.same(seen_by_gmsh(new)["cells"], seen_by_gmsh(at("old.msh"))["cells"])

    def test_mirrored_wedges_are_turned_at_every_order(self) -> None:
        for order, serendipity in (1, False), (2, True), (2, False), (3, False), (4, False):
            gmsh.clear()
            kind = gmsh.model.mesh.getElementType("Prism", order, serendipity)
            count, local = gmsh.model.mesh.getElementProperties(kind)[3:5]
            gmsh.model.addDiscreteEntity(3, 1)
            gmsh.model.mesh.addNodes(3, 1, range(1, count + 1), local.reshape(-1, 3)[:, [1, 0, 2]].ravel())
            gmsh.model.mesh.addElementsByType(1, kind, [1], range(1, count + 1))
            [cell] = seen_by_gmsh(convert(convert(save("mirrored.msh"), "a.vtk"), "turned.msh"))["cells"]
            np.testing.assert_allclose(np.ravel(cell[1:]), local, atol=1e-12)

    def test_all_that_version_4_2_adds_survives(self) -> None:
        for build, binary in product([mesh_embedded_cube, mesh_polytopes], [False, True]):
            build()
            source = save("new.msh", 4.2, binary)
            cells = np.concatenate(gmsh.model.mesh.getElements()[1])
            values = [gmsh.model.mesh.getElement(cell)[1] / 8 for cell in cells]
            view = gmsh.view.add("on corners")
            gmsh.view.addModelData(view, 0, "", "ElementNodeData", cells, values, numComponents=1)
            gmsh.option.setNumber("PostProcessing.SaveMesh", 1)
            gmsh.view.write(view, source)
            expected = saved_again(source)
            for encoding in ENCODINGS:
                self.assertEqual(tool("mesh_convert", source, at("copy.msh"), encoding), "")
                self.same(saved_again(at("copy.msh")), expected)
            self.assertEqual(tool("mesh_reorder", source, "--method", "random", "-o", at("moved.msh")), "")
            before, after = ((seen_by_gmsh(path), edges_by_tag()) for path in (source, at("moved.msh")))
            self.assertTrue(before[1])
            self.assertEqual(after, before)

    def test_groups_and_fields_cross_formats(self) -> None:
        mesh_cube()
        source = save("cube.msh")
        add_fields(source)
        expected, original = seen_by_gmsh(source), meshio.read(source)
        labels = np.concatenate(original.cell_data["gmsh:physical"]).tolist()
        # In binary files of version 5.1, meshio takes VTK's "int" for 64 bits.
        for name, *options in [
            *product(["a.vtu", "a.vtk"], ENCODINGS),
            ("a.vtk", "--ascii", "--file-version", "5.1"),
        ]:
            path = convert(source, name, *options)
            mesh, grid = meshio.read(path), seen_by_vtk(path)
            self.same(meshio_cells(mesh), meshio_cells(original))
            self.same(
                [list(map(list, cell)) for _, cell in vtk_cells(grid)],
                [cell for _, cell in meshio_cells(mesh)],
            )
            self.same(np.concatenate(mesh.cell_data["gmsh:physical"]).ravel().tolist(), labels)
            self.same(mesh.point_data["place"].tolist(), original.point_data["place"].tolist())
            self.same(
                vtk_arrays(grid)[1, "first x"][0], np.concatenate(original.cell_data["first x"]).tolist()
            )
            self.same(vtk_arrays(grid)[2, "gmsh:physical:two ends"][0], [7, 2])
            back = seen_by_gmsh(convert(path, "back.msh"))
            for part in "cells", "groups", "fields":
                self.same(back[part], expected[part])
        for path in convert(source, "a.mesh"), convert(source, "a.vtk"):
            self.same(seen_by_gmsh(path)["cells"], expected["cells"])
            self.same(meshio_cells(meshio.read(path)), meshio_cells(original))
        for encoding in ENCODINGS:
            old = seen_by_gmsh(convert(source, "old.msh", encoding, "--file-version", "2.2"))
            for part in "cells", "groups", "fields":
                self.same(old[part], expected[part])
        self.same(np.concatenate(meshio.read(at("a.mesh")).cell_data["medit:ref"]).tolist(), labels)
        self.same(meshio_cells(meshio.read(convert(at("a.mesh"), "b.msh"))), meshio_cells(original))

    def test_copies_of_a_cell_in_msh_2_become_one(self) -> None:
        mesh_cube()
        new, old = save("new.msh", 4.1), save("old.msh", 2.2)
        expected, once = seen_by_gmsh(new), meshio_cells(meshio.read(new))
        self.assertGreater(len(meshio_cells(meshio.read(old))), len(once))
        for name in "a.vtu", "a.vtk", "a.msh":
            path = convert(old, name, *["--file-version", "4.1"] * (name == "a.msh"))
            self.same(sorted(meshio_cells(meshio.read(path))), sorted(once))
            self.same(seen_by_gmsh(convert(path, "back.msh"))["groups"], expected["groups"])

    def test_node_order_of_every_shape_and_order(self) -> None:
        """Each node of a cell that fills Gmsh's reference element must be where VTK expects it."""
        shapes = ["Line", "Triangle", "Quadrangle", "Tetrahedron", "Hexahedron", "Prism", "Pyramid"]
        kinds = [*product(range(1, 6), [False]), (2, True), (3, True)]
        for shape, (order, serendipity) in product(shapes, kinds):
            if (shape, order, serendipity) == ("Pyramid", 3, True):
                continue  # Gmsh has a number for it, but cannot make one
            with self.subTest(shape=shape, order=order, serendipity=serendipity):
                gmsh.clear()
                kind = gmsh.model.mesh.getElementType(shape, order, serendipity)
                _, dimension, _, count, local, corners = gmsh.model.mesh.getElementProperties(kind)
                xyz = np.zeros((count, 3))
                xyz[:, :dimension] = local.reshape(count, -1)
                gmsh.model.addDiscreteEntity(dimension, 1)
                gmsh.model.mesh.addNodes(dimension, 1, range(1, count + 1), xyz.ravel())
                gmsh.model.mesh.addElementsByType(1, kind, [1], range(1, count + 1))
                source = save("one.msh")
                expected = seen_by_gmsh(source)["cells"]
                self.same(seen_by_gmsh(convert(source, "copy.msh"))["cells"], expected)
                for name in "one.vtu", "one.vtk":
                    warnings = tool("mesh_convert", source, at(name))
                    grid = seen_by_vtk(at(name))
                    cell = grid.GetCell(0)
                    points = vtk_to_numpy(cell.GetPoints().GetData())
                    self.assertEqual(len(points) < count, "became" in warnings)
                    if len(points) == count:
                        self.same(seen_by_gmsh(convert(at(name), "back.msh"))["cells"], expected)
                    else:
                        self.assertTrue(shape == "Pyramid" or (serendipity and order > 2))
                    if shape == "Pyramid":  # its parametric space is a cube
                        for edge in (vtk_to_numpy(cell.GetEdge(e).GetPoints().GetData()) for e in range(8)):
                            np.testing.assert_allclose(edge.mean(axis=0), edge[:2].mean(axis=0), atol=1e-12)
                        continue
                    wanted = np.c_[np.reshape(cell.GetParametricCoords(), (-1, 3)), np.ones(len(points))]
                    affine = np.linalg.lstsq(wanted[:corners], xyz[:corners], rcond=None)[0]
                    np.testing.assert_allclose(wanted @ affine, points, atol=1e-12)
                if dimension == 3:
                    self.check_boundary(source, xyz[:corners].mean(axis=0))

    def check_boundary(self, source: str, centre: Any) -> None:
        """A flat face whose nodes are in the right order has the same normal everywhere."""
        seen_by_gmsh(convert(source, "skin.msh", "--boundary"))
        for kind in gmsh.model.mesh.getElementTypes():
            samples = gmsh.model.mesh.getIntegrationPoints(kind, "Gauss4")[0]
            jacobians, _, places = gmsh.model.mesh.getJacobians(kind, samples)
            jacobians = jacobians.reshape(-1, len(samples) // 3, 3, 3)
            normals = np.cross(jacobians[:, :, 0], jacobians[:, :, 1])
            np.testing.assert_allclose(normals, normals[:, :1] + 0 * normals, atol=1e-9)
            self.assertGreater(
                (normals.reshape(-1, 3) * (places.reshape(-1, 3) - centre)).sum(axis=1).min(), 0
            )

    def test_vtk_sees_the_same_after_a_copy(self) -> None:
        grid = rich_grid()
        sources = []
        for mode, compressor, raw, big in product(range(3), range(4), [False, True], [False, True]):
            if (mode == 0 and (compressor or big)) or (mode < 2 and raw):
                continue
            writer = vtk.vtkXMLUnstructuredGridWriter()
            writer.SetDataMode(mode)
            writer.SetCompressorType(compressor)
            writer.SetEncodeAppendedData(not raw)
            writer.SetByteOrder(0 if big else 1)
            writer.SetHeaderType(32 if big else 64)
            writer.SetBlockSize(1024)
            sources.append((writer, f"{mode}{compressor}{raw}{big}.vtu"))
        for version, encoding in product([42, 51], [1, 2]):
            writer = vtk.vtkUnstructuredGridWriter()
            writer.SetFileVersion(version)
            writer.SetFileType(encoding)
            sources.append((writer, f"{version}{encoding}.vtk"))
        for writer, name in sources:
            writer.SetInputData(grid)
            writer.SetFileName(at(name))
            writer.Write()
            original = seen_by_vtk(at(name))
            self.assertEqual(original.GetNumberOfCells(), grid.GetNumberOfCells())
            for target in "copy.vtu", "copy.vtk":
                with self.subTest(source=name, target=target):
                    copy = seen_by_vtk(convert(at(name), target))
                    self.same(vtk_cells(copy), vtk_cells(original))
                    self.same(vtk_arrays(copy), vtk_arrays(grid))

    def test_surfaces(self) -> None:
        tool("mesh_generate", "icosphere", "--levels", "1", "-o", at("ball.off"))
        expected = np.array([cell for _, cell in meshio_cells(meshio.read(at("ball.off")))])
        self.assertEqual(expected.shape, (80, 3, 3))
        forms = [
            *product(["ply", "stl", "msh", "vtk", "vtu"], ENCODINGS),
            ("obj", "--ascii"),
            ("mesh", "--ascii"),
        ]
        for extension, encoding in forms:
            with self.subTest(extension=extension, encoding=encoding):
                path = convert(at("ball.off"), f"ball.{extension}", encoding)
                tool("mesh_normals", path, "-o", path)
                mesh = meshio.read(path)
                np.testing.assert_allclose([cell for _, cell in meshio_cells(mesh)], expected, atol=1e-7)
                if extension in ("msh", "vtk", "vtu"):
                    np.testing.assert_allclose(mesh.point_data["normal"], mesh.points, atol=0.05)
                if extension not in ("msh", "mesh"):
                    np.testing.assert_allclose(
                        [cell for _, cell in vtk_cells(seen_by_vtk(path))], expected, atol=1e-7
                    )
                if extension in ("msh", "stl", "mesh"):
                    self.assertEqual(seen_by_gmsh(path)["cells"].total(), 80)


gmsh.initialize()
gmsh.option.setNumber("General.Verbosity", 1)
unittest.main()
