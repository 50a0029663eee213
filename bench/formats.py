"""Times reading and writing each format, beside Gmsh, meshio and VTK and a bare copy of the bytes.

usage: scripts/with_peers bench/formats.py VOLUME_MESH SURFACE_MESH

Every program reads the same file, and writes what it read in the same form. Weft's times are those that
`mesh_convert --timing` prints, each from a fresh process; the others run in this one, already loaded.
"""

import argparse
import importlib
import lzma
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

gmsh, meshio, vtk = map(importlib.import_module, ["gmsh", "meshio", "vtk"])
CONVERT = Path(__file__).parent.parent / "build/bin/mesh_convert"
Times = tuple[float, float]


class Form(NamedTuple):
    extension: str
    binary: bool = False
    version: str = ""
    compressor: str = "None"
    raw: bool = False


FORMS = {
    "OBJ": Form("obj"),
    "PLY text": Form("ply"),
    "PLY binary": Form("ply", True),
    "STL text": Form("stl"),
    "STL binary": Form("stl", True),
    "OFF": Form("off"),
    "MSH 4.1 text": Form("msh", False, "4.1"),
    "MSH 4.1 binary": Form("msh", True, "4.1"),
    "MSH 4.2 text": Form("msh", False, "4.2"),
    "MSH 4.2 binary": Form("msh", True, "4.2"),
    "MSH 2.2 text": Form("msh", False, "2.2"),
    "MSH 2.2 binary": Form("msh", True, "2.2"),
    "VTK 4.2 text": Form("vtk", False, "4.2"),
    "VTK 4.2 binary": Form("vtk", True, "4.2"),
    "VTK 5.1 text": Form("vtk", False, "5.1"),
    "VTK 5.1 binary": Form("vtk", True, "5.1"),
    "VTU text": Form("vtu"),
    "VTU raw": Form("vtu", True, raw=True),
    "VTU base64": Form("vtu", True),
    "VTU zlib": Form("vtu", True, compressor="ZLib"),
    "VTU LZ4": Form("vtu", True, compressor="LZ4", raw=True),
    "VTU LZMA": Form("vtu", True, compressor="LZMA"),
    "MEDIT": Form("mesh"),
}


def timed(read: Callable[[], Any], write: Callable[[Any], Any]) -> Times:
    start = time.perf_counter()
    mesh = read()
    middle = time.perf_counter()
    write(mesh)
    return 1e3 * (middle - start), 1e3 * (time.perf_counter() - middle)


def with_weft(_form: Form, source: Path, target: Path) -> Times:
    command = [str(CONVERT), "-q", "--timing", str(source), str(target)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    reading, writing = re.findall(r"ing ([\d.]+) ms", printed)
    return float(reading), float(writing)


def with_bytes(_form: Form, source: Path, target: Path) -> Times:
    return timed(source.read_bytes, target.write_bytes)


def with_gmsh(form: Form, source: Path, target: Path) -> Times | None:
    if form.extension != "msh":
        return None
    gmsh.clear()
    gmsh.option.setNumber("Mesh.MshFileVersion", float(form.version))
    gmsh.option.setNumber("Mesh.Binary", form.binary)
    return timed(lambda: gmsh.merge(str(source)), lambda _: gmsh.write(str(target)))


def with_meshio(form: Form, source: Path, target: Path) -> Times | None:
    if (form.extension, form.version) == ("msh", "4.2"):
        return None
    if form.raw or (form.version == "5.1" and form.binary):
        return None  # it writes no raw data, and misreads VTK's "int"
    name = {"msh": "gmsh", "mesh": "medit"}.get(form.extension, form.extension)
    options: dict[str, Any] = {} if name in ("obj", "off", "medit") else {"binary": form.binary}
    if form.version:
        options["fmt_version"] = form.version
    if name == "vtu":
        options["compression"] = None if form.compressor == "None" else form.compressor.lower()
    module = getattr(meshio, name)
    return timed(lambda: module.read(str(source)), lambda mesh: module.write(str(target), mesh, **options))


def with_vtk(form: Form, source: Path, target: Path) -> Times | None:
    kinds = {
        "obj": "OBJ",
        "ply": "PLY",
        "stl": "STL",
        "vtk": "UnstructuredGrid",
        "vtu": "XMLUnstructuredGrid",
    }
    if form.extension not in kinds:
        return None
    reader, writer = (getattr(vtk, f"vtk{kinds[form.extension]}{job}")() for job in ("Reader", "Writer"))
    reader.SetFileName(str(source))
    writer.SetFileName(str(target))
    if form.extension == "vtu":
        writer.SetDataMode(2 if form.raw else int(form.binary))
        writer.SetEncodeAppendedData(False)
        writer.SetIdTypeToInt32()
        getattr(writer, f"SetCompressorTypeTo{form.compressor}")()
        writer.SetCompressionLevel(1)
    elif form.extension != "obj":
        writer.SetFileType(2 if form.binary else 1)
    if form.version:
        writer.SetFileVersion(int(form.version.replace(".", "")))
    return timed(reader.Update, lambda _: (writer.SetInputData(reader.GetOutput()), writer.Write()))


def time_lzma(mesh: Path) -> None:
    """The codec alone, on one thread and at its fastest level, for the same bytes in blocks as Weft cuts them."""
    with tempfile.TemporaryDirectory() as folder:
        sample = Path(folder, "sample.vtu")
        make_sample(FORMS["VTU raw"], mesh, sample)
        data = sample.read_bytes()
    size = 128 << 10
    blocks = [data[start : start + size] for start in range(0, len(data), size)]
    packing, unpacking = timed(
        lambda: [lzma.compress(block, check=lzma.CHECK_CRC32, preset=0) for block in blocks],
        lambda packed: [lzma.decompress(block) for block in packed],
    )
    print(f"\nliblzma alone, on one thread: {unpacking:.0f} / {packing:.0f}")


def make_sample(form: Form, mesh: Path, sample: Path) -> None:
    options = [
        "--binary" if form.binary else "--ascii",
        *(["--file-version", form.version] * bool(form.version)),
    ]
    first = sample.with_stem("first") if form.extension == "vtu" else sample
    subprocess.run([str(CONVERT), "-q", str(mesh), str(first), *options], capture_output=True, check=True)
    if form.extension == "vtu":
        with_vtk(form, first, sample)


def measure(label: str, mesh: Path, seconds: float) -> None:
    form = FORMS[label]
    with tempfile.TemporaryDirectory() as folder:
        sample, target = (Path(folder, f"{name}.{form.extension}") for name in ("sample", "target"))
        make_sample(form, mesh, sample)
        columns = [label, f"{sample.stat().st_size / 1e6:.0f}"]
        for program in with_weft, with_bytes, with_vtk, with_meshio, with_gmsh:
            runs: list[Times] = []
            start = time.perf_counter()
            while (
                len(runs) < 9
                and time.perf_counter() - start < seconds
                and (times := program(form, sample, target))
            ):
                runs.append(times)
                target.unlink()
            columns.append(" / ".join(f"{min(column):.0f}" for column in zip(*runs)))
    print("|", " | ".join(columns), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("volume", type=Path)
    parser.add_argument("surface", type=Path)
    parser.add_argument("--only", default="", help="the forms whose names start with this")
    parser.add_argument(
        "--seconds", type=float, default=2, help="start no more runs of a program after this long"
    )
    options = parser.parse_args()
    gmsh.initialize()
    gmsh.option.setNumber("General.Verbosity", 1)
    print(
        "| Best read / write, ms | MB | Weft | Bare bytes | VTK | meshio | Gmsh |\n|---|---|---|---|---|---|---|"
    )
    for label, form in FORMS.items():
        if label.startswith(options.only):
            is_surface = form.extension in ("obj", "ply", "stl", "off")
            measure(label, options.surface if is_surface else options.volume, options.seconds)
    if "VTU LZMA".startswith(options.only):
        time_lzma(options.volume)


if __name__ == "__main__":
    main()
